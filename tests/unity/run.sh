#!/usr/bin/env bash
# Compiles the Unity package against declarations of Unity's API, and runs its tests.
# Usage: run.sh NEWTONSOFT_DLL LIBRARY REFERENCE_PROGRAM BAKE_PROGRAM
set -euo pipefail
newtonsoft=$1 library=$2 reference=$3 bake=$4
here=$(cd "$(dirname "$0")" && pwd)
package=$here/../../examples/unity
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$newtonsoft" "$library" .

# As the assembly definitions have it, the runtime cannot see the editor's code.
mcs -warnaserror -t:library -out:Unity.dll "$here/UnityDeclarations.cs"
mcs -warnaserror -t:library -out:Runtime.dll -r:Unity.dll "$package"/Runtime/*.cs
mcs -warnaserror -t:library -out:Editor.dll -r:{Unity,Runtime,Newtonsoft.Json}.dll \
    "$package"/Editor/*.cs
mcs -warnaserror -out:PackageTest.exe -r:{Unity,Runtime,Editor}.dll "$here/PackageTest.cs"

inputs=("$here/../io/samples/walk.bvh")
[[ -z ${SUREFOOT_TEST_DATA:-} ]] || inputs+=("$SUREFOOT_TEST_DATA/clips")
"$bake" --quiet --out-dir steps "${inputs[@]}" 2>warnings || { cat warnings && exit 1; }
mono PackageTest.exe "$reference" steps "$here/../io/samples/version-1.steps.json"
