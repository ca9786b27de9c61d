#!/usr/bin/env bash
# Leaves the VS Code extension at the path given, as a .vsix.
set -euo pipefail
target=$(realpath -m "$1")
here=$(dirname "$(readlink -f "$0")")
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
cp "$here"/{extension.js,package.json,package-lock.json} "$here/../../LICENSE" "$staging"
cd "$staging"
npm ci --omit dev --no-audit --no-fund >&2
npx --yes @vscode/vsce@2.32.0 package --allow-missing-repository --out "$target" >&2
