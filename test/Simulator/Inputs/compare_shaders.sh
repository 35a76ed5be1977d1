#!/bin/bash
# usage: compare_shaders.sh UPSTREAM-LLC FILE CPU...
# Runs each shader of FILE from both compilers, and fails unless they export the same. Leaves the
# exports in CPU.txt.
set -eu
upstream=$1 source=$2
shift 2

run() {
    echo "$shader:"
    amdil-run --shader "$@" -k "$shader" \
        --gpr 1=float:1,2,3,4,-2,1,0,1,5,3,-6,2,0.5,0,7,-9 \
        --gpr 2=float:0.25,0.75,0,0.5,4,0,0,9,1,0.25,0,2,0,0,0,-1 \
        --constants 0=float:0..15 --constants 1=float:100..103 \
        --texture 2=2x2:rgba:float:0..15 --sampler 1=clamp-to-edge
}

shaders=$(sed -n 's/^define .* @\([a-z_]*\)(.*/\1/p' "$source")
for cpu; do
    "$upstream" -march=r600 -mcpu="$cpu" -filetype=obj "$source" -o "upstream-$cpu.o"
    llc -verify-machineinstrs -march=amdil -mcpu="$cpu" -filetype=obj "$source" -o ours.o
    for shader in $shaders; do
        # Upstream gives this fetch Evergreen's bits on cayman too, where they mean LDS_REQ.
        reference=$cpu
        [ "$cpu $shader" != "cayman indexed_constant" ] || reference=cypress
        run --upstream "upstream-$reference.o"
    done > "$cpu.txt"
    for shader in $shaders; do run ours.o; done | diff "$cpu.txt" -
done
