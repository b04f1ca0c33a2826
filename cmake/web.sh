#!/usr/bin/env bash
# Runs a command in the npm package's folder, with Emscripten, Node and the package's dependencies.
# Usage: cmake/web.sh [--if-possible] COMMAND..., such as `npm pack` or `npm run demo`.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
packages=$root/build/packages
optional=
[[ ${1:-} != --if-possible ]] || { optional=yes && shift; }

has_emscripten() { [[ $(em++ -dumpversion 2>/dev/null) =~ ^([4-9]|[1-9][0-9])\. ]]; }
has_node() {
    local test='const [a, b] = process.versions.node.split("."); a > 20 || (a == 20 && b >= 19)'
    [[ $(NO_COLOR=1 node -p "$test" 2>/dev/null) == true ]]
}

if ! has_emscripten || ! has_node; then
    if [[ ! -x $packages/wasm/bin/em++ ]] && ! command -v micromamba >/dev/null; then
        echo "${optional:+skipped: }This needs Emscripten 4 (emscripten.org) and Node 20.19, or" \
            "later ones. Or install micromamba, and both are fetched from conda-forge." >&2
        [[ -n $optional ]]
        exit
    fi
    # Emscripten's own binaryen is too old there, so that has a prefix of its own.
    for package in wasm:emscripten=4.0.9 binaryen:binaryen=121; do
        [[ -d $packages/${package%:*}/conda-meta ]] ||
            micromamba create -y -q -c conda-forge -p "$packages/${package%:*}" "${package#*:}" >&2
    done
    export PATH=$packages/wasm/bin:$PATH EM_BINARYEN_ROOT=$packages/binaryen
    export EMCC_CFLAGS=-Wno-version-check
fi

cd "$root/examples/integrations/web"
[[ node_modules/.package-lock.json -nt package-lock.json ]] ||
    npm ci --no-audit --no-fund --loglevel=error >&2
exec "$@"
