#!/bin/sh
# freestanding.sh TOOL_PREFIX ARCHIVE
# Fails if the library needs anything from a C library or double precision, or has mutable data.
set -eu
whole=${2%.a}.o
"$1ld" -r --whole-archive "$2" -o "$whole"
imports=$("$1nm" -u "$whole")
if echo "$imports" | grep -vE ' (mem(cpy|move|set|cmp)|__aeabi_u?ldivmod)$'; then
    echo "$2 must not import these" >&2
    exit 1
fi
"$1size" "$whole" | awk 'NR == 2 {
    print "libobc.a: " $1 " bytes of code and constants, " $2 + $3 " of mutable data"
    exit $2 + $3 != 0
}'
