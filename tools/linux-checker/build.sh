#!/bin/bash
# build.sh SOURCE FOLDER: makes FOLDER/checker.so from SOURCE, Linux's drivers/gpu/drm/radeon.
# evergreen_cs.c is compiled as it is, with the few functions that it needs from two other files.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
source=$(readlink -f "$1")
mkdir -p "$2"
cd "$2"

clang-22 -w "$source/mkregtable.c" -o mkregtable
for chip in evergreen cayman; do
    ./mkregtable "$source/reg_srcs/$chip" >"${chip}_reg_safe.h"
done
: >radeon.h
: >radeon_asic.h
: >r600.h
{
    printf '#include "%s"\n' "$source/radeon_family.h" "$source/radeon_reg.h"
    sed -n '/^#define[[:space:]]*V_038004_/p' "$source/r600d.h"
    sed -n '/^#define FMT_8_BIT/,/^struct array_mode_checker/p; /^unsigned r600_mip_minify/,/^}/p' \
        "$source/r600_cs.c" | sed '/^struct array_mode_checker/d'
    sed -nE '/^(int|bool) radeon_cs_packet_(parse|next_)/,/^}/p' "$source/radeon_cs.c"
    cat "$source/evergreen_cs.c"
    echo 'const int evergreen_family = CHIP_CYPRESS, cayman_family = CHIP_CAYMAN;'
} >linux.c
read -ra drm <<<"$(pkg-config --cflags --libs libdrm)"
clang-22 -O1 -w -shared -fPIC -fvisibility=hidden -D_GNU_SOURCE -I "$source" -include "$here/kernel.h" \
    linux.c "$here/checker.c" -Wl,-z,defs -Wl,--no-as-needed "${drm[@]}" -o checker.so
