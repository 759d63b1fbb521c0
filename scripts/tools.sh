# shellcheck shell=bash
# Finds the tools that the other scripts need, and installs the missing ones in a cache outside the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
tools="${GUESS_FOUR_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/guess-four}"
export TRUNK_SKIP_VERSION_CHECK=true

system="$(uname | tr '[:upper:]' '[:lower:]')"
[[ "$(uname -m)" == x86_64 ]] && processor=amd64 || processor=arm64

have() { command -v "$1" >/dev/null; }

# Succeeds if a program is installed already, on the PATH or in the cache folder of the given name.
found() {
  PATH="$PATH:$tools/$2/bin"
  have "$1"
}

# Like found, for a program whose older versions fail, or worse, build a site that cannot start.
recent() {
  local version
  PATH="$tools/$2/bin:$PATH"
  version="$("$1" --version 2>/dev/null | grep -oE '[0-9][0-9.]*' | sed -n 1p)" || return
  [[ "$(printf '%s\n' "$3" "$version" | sort -V | sed -n 1p)" == "$3" ]]
}

from_conda() {
  have micromamba || return
  echo "Installing ${*:2} from conda-forge in $tools/$1"
  micromamba create --yes --quiet --prefix "$tools/$1" --channel conda-forge "${@:2}"
}

from_cargo() {
  echo "Installing $2 with cargo in $tools/$1 (this takes a few minutes)"
  cargo install --root "$tools/$1" "${@:2}"
}

from_tarball() {
  echo "Installing $2 in $tools/$1"
  mkdir -p "$tools/$1" && curl --fail --silent --show-error --location "$2" | tar -xz -C "$tools/$1" "${@:3}"
}

from_brew() { have brew && echo "Installing $* with Homebrew" && brew install "$@"; }

from_apt() {
  have apt-get || return
  echo "Installing $* with apt-get"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --yes -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update && "${apt[@]}" install "$@" >/dev/null
}

give_up() {
  echo "Please install $1, then run this again." >&2
  exit 1
}

need_wasm_target() {
  [[ -d "$tools/rust/bin" ]] && PATH="$tools/rust/bin:$PATH"
  have cargo || give_up "Rust (https://rustup.rs)"
  [[ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]] && return
  echo "Installing Rust's wasm32 target"
  rustup target add wasm32-unknown-unknown && return
  from_conda rust rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 || give_up "Rust's wasm32-unknown-unknown target"
  PATH="$tools/rust/bin:$PATH"
}

need_trunk() {
  local release
  release="https://github.com/trunk-rs/trunk/releases/download/v0.21.14/trunk-$(rustc --print host-tuple).tar.gz"
  recent trunk trunk 0.21 || from_conda trunk trunk=0.21.14 || from_brew trunk ||
    { from_tarball trunk/bin "$release" && recent trunk trunk 0.21; } ||
    from_cargo trunk trunk --version 0.21.14 --locked --force
}

need_wasm_opt() {
  local release
  release="https://github.com/WebAssembly/binaryen/releases/download/version_121/binaryen-version_121-$(uname -m)-${system/darwin/macos}.tar.gz"
  recent wasm-opt binaryen 116 || from_conda binaryen binaryen=121 || from_brew binaryen ||
    { from_tarball binaryen "$release" --strip-components 1 && recent wasm-opt binaryen 116; } ||
    from_cargo binaryen wasm-opt --locked --force
}

need_build_tools() {
  need_wasm_target
  need_trunk
  need_wasm_opt

  # This one must match the library's version exactly.
  local version
  version="$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)"
  PATH="$tools/wasm-bindgen-$version/bin:$PATH"
  [[ "$(wasm-bindgen --version 2>/dev/null)" == "wasm-bindgen $version" ]] ||
    from_cargo "wasm-bindgen-$version" wasm-bindgen-cli --version "$version" --bin wasm-bindgen
}

need_linters() {
  cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
  cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
  found shellcheck shellcheck || from_conda shellcheck shellcheck || from_brew shellcheck || from_apt shellcheck || give_up shellcheck
  found actionlint actionlint || from_conda actionlint actionlint || from_brew actionlint ||
    from_tarball actionlint/bin "https://github.com/rhysd/actionlint/releases/download/v1.7.7/actionlint_1.7.7_${system}_$processor.tar.gz" ||
    give_up actionlint
}

need_node_packages() {
  PATH="$tools/node/bin:$PATH"
  # The option came with Node.js 20.11, and Debian 12 and Ubuntu 24.04 have 18.
  node --test-timeout=1 --eval 0 2>/dev/null || from_conda node nodejs || from_brew node ||
    from_tarball node "https://nodejs.org/dist/v22.12.0/node-v22.12.0-$system-${processor/amd/x}.tar.gz" --strip-components 1 ||
    give_up "Node.js 20.11 or later"
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || { echo "Installing the npm packages in node_modules" && npm ci --no-audit --no-fund; }
}

# tests/browser/support/browsers.js knows where each browser may be.
need_browser() {
  node tests/browser/support/browsers.js "$1" && return
  case "$1" in
    chromium) from_apt chromium || from_brew --cask google-chrome ;;
    firefox) from_apt firefox-esr || from_apt firefox || from_brew --cask firefox ;;
    webkit) [[ "$system" != linux ]] || from_apt webkit2gtk-driver xvfb xauth ;;
  esac || give_up "$1"
}
