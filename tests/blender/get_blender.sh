#!/usr/bin/env bash
# Debian 12 has only Blender 3.4. This puts Debian 13's in FOLDER, with FOLDER/blender to run it.
# Usage, as root: get_blender.sh FOLDER
set -euo pipefail
mkdir -p "$1"
folder=$(cd "$1" && pwd)
root=$folder/root
if [[ ! -x $root/usr/bin/blender ]]; then
    mirror=$(apt-get indextargets --format '$(REPO_URI)' \
        'Origin: Debian' 'Label: Debian' | sed -n 1p)
    rm -rf "$root"
    mmdebstrap --quiet --variant=essential --include=blender,python3-numpy trixie "$root" \
        ${mirror:+"$mirror"}
fi

# In a mount namespace of its own, the new root sees this machine's files under the same names.
# This machine's programs need its libraries, so they are run through SUREFOOT_RUN_ON_HOST.
cat >"$folder/blender" <<'END'
#!/usr/bin/env bash
set -euo pipefail
root=$(dirname "$(realpath "$0")")/root
exec unshare --mount bash -ec '
    mkdir -p "$0/host" && mount --rbind / "$0/host"
    export SUREFOOT_RUN_ON_HOST="/usr/sbin/chroot /host"
    for path in /*; do
        if [[ -d $path && ! -L $path && ! $path =~ ^/(usr|etc|var|boot)$ ]]; then
            mkdir -p "$0$path" && mount --rbind "$path" "$0$path"
        fi
    done
    exec chroot "$0" env --chdir="$PWD" PATH=/usr/bin blender "$@"' "$root" "$@"
END
chmod +x "$folder/blender"
