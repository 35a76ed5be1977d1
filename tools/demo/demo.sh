#!/bin/bash
# demo.sh FOLDER: compiles filter.cl, runs it on the simulator, and leaves the pictures in FOLDER.
set -euo pipefail
source=$(dirname "$0")/filter.cl
out=$1
mkdir -p "$out"

echo "Compiling $source for cypress (Radeon HD 5870)"
amdil-cc -Rpass-analysis "$source" -o "$out/filter.o" 2>&1
amdil-cc -S "$out/filter.o" -o "$out/filter.s"
echo "$out/filter.s has $(wc -l <"$out/filter.s") lines; the object has $(wc -c <"$out/filter.o") bytes"

demo-reference draw "$out/picture.png"
echo -e "\nRunning blur on the simulator (cycles are modelled)"
amdil-run "$out/filter.o" --kernel blur --stats -o "$out/blurred.png" \
    "image:@$out/picture.png" sampler:clamp-to-edge image:same
echo -e "\nRunning edges"
amdil-run "$out/filter.o" --kernel edges --stats -o "$out/edges.png" \
    "image:@$out/blurred.png" image:same

echo
demo-reference check "$out/blurred.png" "$out/edges.png"
