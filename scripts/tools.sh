# shellcheck shell=bash
# Finds the tools that the other scripts need, and installs the missing ones in a cache outside the checkout.
#
# Nothing here downloads a file by itself. Each tool comes through a package manager that checks checksums:
#   cargo    compiles the tools that are written in Rust, from their own lock files, and npm and pip give the others;
#   conda    is tried first where the machine has it, because it needs no compiling;
#   apt-get or Homebrew gives the browsers and other programs that belong to the system, at its versions.

TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121
WASM_SPLIT_VERSION=0.2.4
LEPTOSFMT_VERSION=0.1.33
SHELLCHECK_VERSION=0.9.0
ACTIONLINT_VERSION=1.7.12
RUFF_VERSION=0.14.0
MYPY_VERSION=1.18.2
NODE_VERSION=22.22.3
CADDY_VERSION=2.11.2
POSTGRES_VERSION=17

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
tools="${GUESS_FOUR_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/guess-four}"
export TRUNK_SKIP_VERSION_CHECK=true

have() { command -v "$1" >/dev/null; }

# Looks for programs in the cache's folder of this name before anywhere else.
use_folder() { PATH="$tools/$1/bin:$PATH"; }

version_of() { "$1" --version 2>/dev/null | grep -oE '[0-9][0-9.]*' | sed -n 1p; }

# Usage: have_exactly PROGRAM VERSION
have_exactly() { [[ "$(version_of "$1")" == "$2" ]]; }

# Usage: have_at_least PROGRAM VERSION
have_at_least() {
  have "$1" && [[ "$(printf '%s\n' "$2" "$(version_of "$1")" | sort -V | sed -n 1p)" == "$2" ]]
}

give_up() {
  echo "Please install $1, then run this again." >&2
  exit 1
}

# Usage: from_cargo FOLDER CRATE VERSION [ARGUMENTS FOR CARGO]
# These tools run for seconds, so optimising them would take far longer than it saves.
from_cargo() {
  echo "Compiling $2 $3 into $tools/$1 (this takes a few minutes)"
  local install=(env CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off
    cargo install --force --root "$tools/$1" "$2" --version "$3" "${@:4}")
  "${install[@]}" --locked && return
  # A registry's mirror may lack one of the locked versions. The tool's own version stays pinned.
  echo "That failed with the tool's lock file, so trying the newest libraries that $2 $3 allows"
  "${install[@]}"
}

# Usage: from_conda FOLDER PACKAGE=VERSION
from_conda() {
  local conda
  conda="$(command -v micromamba || command -v conda)" || return
  echo "Installing $2 from conda-forge in $tools/$1"
  "$conda" create --yes --quiet --prefix "$tools/$1" --override-channels --channel conda-forge "$2"
}

# Usage: from_system "PACKAGES FOR APT-GET" ["PACKAGE FOR HOMEBREW"]
from_system() {
  local packages
  if have apt-get; then
    read -ra packages <<<"$1"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --yes -qq)
    echo "Installing $1 for the whole system, with apt-get"
    if ((EUID != 0)); then
      echo "That needs sudo. Press Ctrl-C if you would rather install it yourself."
      apt=(sudo "${apt[@]}")
    fi
    "${apt[@]}" update && "${apt[@]}" install "${packages[@]}" >/dev/null
  elif have brew && [[ "${2:-}" ]]; then
    read -ra packages <<<"$2"
    echo "Installing $2 with Homebrew"
    brew install "${packages[@]}"
  else
    return 1
  fi
}

# Usage: editions_folder CARGO'S-MESSAGES
# build.rs has written the course's files without their solutions, in a folder that only cargo can name.
editions_folder() { sed -n '/GUESS_FOUR_BUILD/s/.*"out_dir":"\([^"]*\)".*/\1\/course/p' <<<"$1"; }

need_rust() {
  have cargo || give_up "Rust (https://rustup.rs)"
  [[ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]] && return
  echo "Installing Rust's wasm32 target with rustup"
  rustup target add wasm32-unknown-unknown || give_up "Rust's wasm32-unknown-unknown target"
}

need_trunk() {
  use_folder trunk
  have_exactly trunk "$TRUNK_VERSION" ||
    from_conda trunk "trunk=$TRUNK_VERSION" ||
    from_cargo trunk trunk "$TRUNK_VERSION"
}

# The one from npm is compiled to wasm, and is slower.
need_binaryen() {
  use_folder binaryen
  have_at_least wasm-opt "$BINARYEN_VERSION" && return
  from_conda binaryen "binaryen=$BINARYEN_VERSION" && return
  echo "Installing binaryen $BINARYEN_VERSION from npm in $tools/binaryen"
  npm install --global --prefix "$tools/binaryen" --no-audit --no-fund "binaryen@$BINARYEN_VERSION.0.0"
}

# Its version must be that of the library. Its default features only add TLS to a test runner.
need_wasm_bindgen() {
  local version
  version="$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)"
  use_folder "wasm-bindgen-$version"
  have_exactly wasm-bindgen "$version" ||
    from_cargo "wasm-bindgen-$version" wasm-bindgen-cli "$version" --bin wasm-bindgen --no-default-features \
      --config profile.release.package.walrus.opt-level=1 \
      --config profile.release.package.wasmparser.opt-level=1
}

# It cannot tell its version, so only the one in the cache will do.
need_wasm_split() {
  local folder="wasm-split-$WASM_SPLIT_VERSION"
  use_folder "$folder"
  [[ -x "$tools/$folder/bin/wasm-split-cli" ]] ||
    from_cargo "$folder" wasm_split_cli_support "$WASM_SPLIT_VERSION" --features build-binary
}

# Usage: need_node OLDEST-VERSION
need_node() {
  use_folder node
  have_at_least node "$1" && have npm && return
  from_conda node "nodejs=$NODE_VERSION" || from_system "nodejs npm" node || true
  have_at_least node "$1" || give_up "Node.js $1 or later (https://nodejs.org)"
}

need_node_packages() {
  need_node 20.1
  [[ node_modules/.package-lock.json -nt package-lock.json ]] && return
  echo "Installing the npm packages of package-lock.json in node_modules"
  npm ci --no-audit --no-fund
}

need_build_tools() {
  need_rust
  need_trunk
  need_node_packages
  need_binaryen
  need_wasm_bindgen
  need_wasm_split
}

# Their makers publish them ready built.
need_python_linters() {
  use_folder python
  have_exactly ruff "$RUFF_VERSION" && have_exactly mypy "$MYPY_VERSION" && return
  echo "Installing ruff and mypy from PyPI in $tools/python"
  python3 -m venv "$tools/python" ||
    { from_system python3-venv python && python3 -m venv "$tools/python"; } ||
    give_up "Python 3, with venv"
  "$tools/python/bin/pip" install --quiet "ruff==$RUFF_VERSION" "mypy==$MYPY_VERSION"
}

need_formatters() {
  need_python_linters
  rustfmt --version >/dev/null 2>&1 || rustup component add rustfmt
  use_folder leptosfmt
  have_exactly leptosfmt "$LEPTOSFMT_VERSION" || from_cargo leptosfmt leptosfmt "$LEPTOSFMT_VERSION"
}

need_linters() {
  need_rust
  cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
  use_folder shellcheck
  have shellcheck ||
    from_conda shellcheck "shellcheck=$SHELLCHECK_VERSION" ||
    from_system shellcheck shellcheck ||
    give_up shellcheck
  # apt-get does not have this one, and only a change to the workflows needs it, so it may stay missing.
  use_folder actionlint
  have actionlint || from_conda actionlint "actionlint=$ACTIONLINT_VERSION" || true
  need_node_packages
  need_python_linters
}

# The TLS proxy of docs/server.md. From apt-get it would also start as a service, which nobody asked for,
# so without conda the test that needs it says that it was skipped.
want_caddy() {
  use_folder caddy
  have caddy || from_conda caddy "caddy=$CADDY_VERSION" || true
}

# Debian keeps its programs off the PATH. The tests run it as nobody when they are root, and nobody cannot
# read root's cache, so conda is for other users.
need_postgres() {
  use_folder postgres
  find_postgres && return
  { ((EUID != 0)) && from_conda postgres "postgresql=$POSTGRES_VERSION"; } ||
    from_system postgresql "postgresql@$POSTGRES_VERSION" || true
  find_postgres || give_up "PostgreSQL 14 or later"
}

find_postgres() {
  local folder
  have_at_least initdb 14 && return
  for folder in /usr/lib/postgresql/*/bin {/opt/homebrew,/usr/local}/opt/postgresql@*/bin; do
    have_at_least "$folder/initdb" 14 && PATH="$folder:$PATH" && return
  done
  return 1
}

# tests/browser/support/browsers.js knows where each browser may be.
have_browser() { node tests/browser/support/browsers.js "$1"; }

# Only Debian has it. Elsewhere the tests use the whole of Chromium, and take longer.
want_headless_shell() {
  have_browser shell || ! grep -qs '^ID=debian' /etc/os-release || from_system chromium-headless-shell || true
}

# Debian's names come first. The others are Ubuntu's, where Chromium and Firefox are snaps.
need_browser() {
  have_browser "$1" && return
  case "$1" in
    chromium) from_system chromium "--cask google-chrome" || from_system chromium-browser ;;
    firefox) from_system firefox-esr "--cask firefox" || from_system firefox ;;
    webkit)
      # Its driver is for Linux, and elsewhere its tests say that they were skipped.
      [[ "$(uname)" == Linux ]] || return 0
      from_system "webkit2gtk-driver xvfb xauth" || from_system "webkitgtk-webdriver xvfb xauth"
      ;;
  esac || true
  have_browser "$1" || give_up "$1, or name its program in GUESS_FOUR_$(tr '[:lower:]' '[:upper:]' <<<"$1")"
}
