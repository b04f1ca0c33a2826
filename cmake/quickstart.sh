#!/usr/bin/env bash
# Installs what is missing on Debian or Ubuntu, builds in build/release, and runs.
set -euo pipefail

for_demo=(g++ cmake ninja-build libglm-dev nlohmann-json3-dev libcli11-dev catch2)
for_play=("${for_demo[@]}" libtinygltf-dev libassimp-dev zlib1g-dev pkg-config libsdl2-dev
          libgl-dev libgl1-mesa-dri libimgui-dev libopenal-dev libstb-dev libtinyobjloader-dev)
for_tests=("${for_play[@]}" git make libbullet-dev libode-dev libenet-dev librecast-dev xvfb
    xauth chromium)

usage() {
    cat <<'END'
Usage: cmake/quickstart.sh web|demo|play|test [ARGUMENT...]

  web   build the demo page, and serve it to this machine alone
  demo  walk a character through a level, and print what happens
  play  open the playground
  test  build everything and run the tests

Further arguments go to vite preview (--port 8000), walkabout, playground or ctest.
END
}

install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. Wanted: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

build() {
    local options=()
    [[ -z ${SUREFOOT_TEST_DATA:-} ]] ||
        options+=("-DSUREFOOT_TEST_DATA=$(realpath "$SUREFOOT_TEST_DATA")")
    [[ -e $out/CMakeCache.txt ]] || ! command -v ninja >/dev/null || options+=(-G Ninja)
    cmake -S "$root" --preset release "${options[@]}"
    cmake --build "$out" --parallel "$jobs" --target "$1"
}

main() {
    root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
    out=$root/build/release
    jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
    case ${1:-} in
        web)
            install_missing libglm-dev nlohmann-json3-dev
            "$root/cmake/web.sh" npm run --silent build
            exec "$root/cmake/web.sh" npm run --silent demo -- "${@:2}"
            ;;
        demo)
            install_missing "${for_demo[@]}"
            build walkabout
            exec "$out/bin/walkabout" "${@:2}"
            ;;
        play)
            install_missing "${for_play[@]}"
            build playground
            exec "$out/bin/playground" "${@:2}"
            ;;
        test)
            install_missing "${for_tests[@]}"
            build all
            exec ctest --test-dir "$out" --parallel "$jobs" --output-on-failure --no-tests=error \
                "${@:2}"
            ;;
        -h | --help) usage ;;
        *)
            usage >&2
            exit 2
            ;;
    esac
}

# Other scripts source this one for its lists and install_missing.
[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
