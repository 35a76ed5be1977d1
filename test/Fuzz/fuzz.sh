#!/bin/bash
# usage: fuzz.sh BUILD NAME [LIBFUZZER OPTION...]
# Seeds one fuzzer of BUILD/fuzz from the tests, and runs it for 15 minutes. The corpus and any
# finding stay in BUILD/fuzz/NAME.
set -euo pipefail
shopt -s nullglob globstar

build=$1 name=$2
shift 2
tests=$(dirname "$0")/..
folder=$build/fuzz/$name
seeds=$folder/seeds

# compile SUFFIX OPTION...: the execution tests, as far as each chip can run them.
compile() {
    local suffix=$1 source cpu
    shift
    for source in "$tests"/Execute/**/*.cl; do
        for cpu in cypress cayman; do
            "$build/bin/amdil-cc" -mcpu=$cpu "$@" "$source" \
                -o "$seeds/$(basename "$source" .cl)-$cpu.$suffix" 2>/dev/null || true
        done
    done
}

# parts FOLDER...: the files that the tests there hold.
parts() {
    local test
    find "$@" -type f -print0 | while IFS= read -r -d '' test; do
        if grep -qE '^.{1,2}--- ' "$test"; then
            /usr/lib/llvm-22/bin/split-file "$test" "$seeds/$(basename "$test")"
        else
            cp "$test" "$seeds"
        fi
    done
}

# The tests' programs in AMD's syntax, for a chip of each family.
listings() {
    local listing cpu
    for listing in "$seeds"/amd-*/*.{isa,psh}; do
        for cpu in r600 latte cypress cayman; do
            { echo ".cpu $cpu" && cat "$listing"; } >"$listing-$cpu.s"
        done
    done
}

objects() {
    local source
    parts "$tests/MC" "$tests/Simulator"
    listings
    for source in "$seeds"/**/*.s; do
        [ -d "$source" ] || "$build/bin/amdil-cc" "$source" -o "$source.o" 2>/dev/null || true
    done
    compile o
    find "$seeds" -type f ! -name '*.o' -delete
}

# Bare code after the first byte of its object's ELF flags.
code() {
    local object
    objects
    for object in "$seeds"/**/*.o; do
        { dd if="$object" bs=1 skip=36 count=1 status=none &&
            /usr/lib/llvm-22/bin/llvm-objcopy -O binary -j .text "$object" -; } >"$object.code"
        rm "$object"
    done
}

# One kernel in each of Catalyst's containers.
catalyst() {
    "$build/bin/amdil-cc" "$tests/MC/catalyst.s" -o - |
        /usr/lib/llvm-22/bin/llvm-objcopy -O binary -j .text - - |
        env -C "$seeds" python3 "$(realpath "$tests")/MC/Inputs/wrap_catalyst.py" \
            ';pointer:p:i32:1:1:0:uav:11:4' ';value:k:i32:1:1:16' ';memory:hwlocal:4' \
            ';pointer:l:i32:1:1:32:hl:1:4:RW:0:0' ';cws:2:1:1' ';reflection:0:int*' ';constarg:0'
}

# The card's tests, as they are before any fault is planted.
submissions() {
    local test part
    for test in state order images; do
        part=$seeds/$test
        /usr/lib/llvm-22/bin/split-file "$tests/Card/$test.test" "$part"
        "$build/bin/amdil-cc" "$part/kernel.cl" -o "$part/kernel.o"
        { sed 's/^# [cf][a-z]* //' "$tests/Card/Inputs/compute.stream" "$part/stream" &&
            echo "save $part.seed"; } | "$build/bin/test-card-stream" cypress "$part/kernel.o"
        rm -r "$part"
    done
}

# SPIR-V from both compilers, the second with specialization constants.
modules() {
    local source
    for source in "$tests"/amdil-cc/spirv*.cl; do
        clang-22 --target=spirv32 -cl-std=CL1.2 -c "$source" -o "$seeds/$(basename "$source").spv"
    done
    clang-15 -target spir -cl-std=CL1.2 -O0 -DSPECIAL -emit-llvm -c "$tests/OpenCL/formats.cl" \
        -o "$folder/15.bc"
    llvm-spirv-15 "$folder/15.bc" -o "$seeds/15.spv"
}

rm -rf "$seeds"
mkdir -p "$seeds" "$folder/corpus"
case $name in
assembly)
    parts "$tests/MC" "$tests/Simulator" && listings
    compile s -S && compile isa -S -masm=amd
    ;;
catalyst) catalyst ;;
il) parts "$tests/IL/In" && compile il -mattr=+il ;;
code) code ;;
spirv) modules ;;
card) submissions ;;
object) objects ;;
*) objects && catalyst ;;
esac
exec "$build/fuzz/bin/fuzz-$name" -max_total_time=900 -max_len=16384 -timeout=10 \
    -artifact_prefix="$folder/" "$@" "$folder/corpus" "$seeds"
