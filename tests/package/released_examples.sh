#!/usr/bin/env bash
# Builds and runs the examples of the first release, as they were then, against today's headers.
set -euo pipefail
cd "$(dirname "$0")/../.."

release=035efa4
tree=$PWD/build/released-examples
git cat-file -e "$release^{commit}" || { echo "Commit $release is needed: fetch it" >&2 && exit 1; }
mkdir -p "$tree"
git archive "$release" -- . ':!include' | tar -x -C "$tree"
ln -sfn "$PWD/include" "$tree/include"

cmake -S "$tree" -B "$tree/build" -G Ninja -DSUREFOOT_BUILD_TESTS=OFF \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-Og
cmake --build "$tree/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
cd "$tree/build"
ctest --output-on-failure --no-tests=error
if grep '^skipped: ' Testing/Temporary/LastTest.log; then
    echo "Those examples were not built" >&2 && exit 1
fi
bin/walkabout >/dev/null
bin/surefoot-bake ../tests/io/samples/walk.bvh -o walk.steps.json
