#!/bin/sh
# draws_only.sh TOOL_PREFIX FOLDER
# Fails if a program that only draws takes anything of the planner or the route writer from the
# library. It is linked without --gc-sections, as the plainest firmware would be.
set -eu
tools=$1 folder=$2

defined() {
    "${tools}nm" --defined-only -g "$@" | awk 'NF == 3 { print $3 }'
}

planners_part_of() {
    "${tools}ld" -r "$folder/examples/$1.o" "$folder/libobc.a" -o "$folder/$1.o"
    defined "$folder/$1.o" | grep -Fx -f "$folder/planner.txt" || true
}

defined "$folder"/lib/plan/*.o "$folder"/lib/find/*.o "$folder"/lib/obcm/route_writer.o >"$folder/planner.txt"
[ -n "$(planners_part_of plan)" ] || { echo "the planner was not found even in plan.c" >&2; exit 1; }
taken=$(planners_part_of bands)
[ -z "$taken" ] || { echo "a program that only draws links $taken" >&2; exit 1; }
echo "A program that only draws links none of the planner"
