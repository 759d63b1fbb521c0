#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder. The Node.js of its Ubuntu is too old for the checker.
set -euo pipefail

VERSION=v22.22.3

if node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null; then
  exit
fi
if ! command -v curl >/dev/null; then
  apt-get update
  apt-get install --yes curl ca-certificates
fi

processor=x64
if [[ "$(uname -m)" == aarch64 ]]; then
  processor=arm64
fi
archive="node-$VERSION-linux-$processor.tar.gz"
cd "$(mktemp -d)"
for file in "$archive" SHASUMS256.txt; do
  curl --fail --silent --show-error --location --retry 3 --output "$file" "https://nodejs.org/dist/$VERSION/$file"
done
grep " $archive\$" SHASUMS256.txt | sha256sum --check
tar --extract --gzip --file "$archive" --directory "${PREFIX:-/usr/local}" --strip-components 1 --no-same-owner
node --version
