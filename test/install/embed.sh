#!/bin/sh
# embed.sh FOLDER
# Builds the library as another project would, through CMake, for two more processors.
set -eu
folder=$PWD/$1
rm -rf "$folder"
mkdir -p "$folder"
cat >"$folder/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.16)
project(user C)
add_subdirectory("$PWD" obc)
add_library(user STATIC user.c)
target_link_libraries(user PRIVATE obc::obc)
END
printf '%s\n' '#include <obc.h>' '_Static_assert((OBC_RENDERER_BYTES < 40000) == IS_SMALL, "the profile");' >"$folder/user.c"

# build NAME TOOL_PREFIX IS_SMALL FLAGS
build() {
    cmake -S "$folder" -B "$folder/$1" -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER="$2gcc" -DOBC_SMALL="$3" \
        -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
        -DCMAKE_C_FLAGS="-Os -ffreestanding -Wall -Wextra -Wconversion -Werror -DIS_SMALL=$3 $4" >/dev/null
    MAKEFLAGS='' cmake --build "$folder/$1" -j "$(nproc)" >/dev/null
    # With the compiler's own helpers, it must need nothing but the four memory functions.
    # shellcheck disable=SC2086 # one word for each flag
    "$2gcc" $4 -nostdlib -r -Wl,--whole-archive "$folder/$1/obc/libobc.a" -Wl,--no-whole-archive -lgcc -o "$folder/$1.o"
    if "$2nm" -u "$folder/$1.o" | grep -vE ' mem(cpy|move|set|cmp)$'; then
        exit 1
    fi
    "$2size" "$folder/$1.o" | awk -v name="$1" 'NR == 2 { print name ": " $1 " bytes of code and constants" }'
}

build cortex-m0 arm-none-eabi- 1 '-mcpu=cortex-m0 -mthumb'
build rv32 riscv64-unknown-elf- 0 '-march=rv32imac -mabi=ilp32'
