#!/bin/sh
# Checks that includes point one way. A module is a .c file with its header. No module and no folder
# may include itself by way of others, and each folder may use only those that are listed for it.
status=0

# Prints "FILE HEADER" for each include of one of our own headers, both as paths from the top.
includes() {
    grep -rHo --include='*.[ch]' '^#include "[^"]*' include lib fw obc-* obcm-build |
        while IFS=':"' read -r file _ name; do
            for root in "${file%/*}" "${file%%/*}" lib include; do
                if [ -e "$root/$name" ]; then
                    echo "$file $root/$name"
                    break
                fi
            done
        done
}
edges=$(includes)

# tsort names the members of any loop.
refuse_loops() {
    echo "$edges" | sed -E "$1" | tsort >/dev/null || status=1
}
refuse_loops 's/\.[ch]\b//g'
refuse_loops 's,/[^/ ]*\.[ch]\b,,g;/^include/d'

allow() {
    if echo "$edges" | grep "^$1/" | grep -vE " ($1|include|$2)/"; then
        echo "$1 may include only $2" >&2
        status=1
    fi
}
device='lib/(base|raster|scene|obcm|render|display|plan|find)'
allow include include
allow lib/base lib/base
allow lib/raster lib/base
allow lib/scene lib/base
allow lib/obcm 'lib/(base|scene)'
allow lib/render 'lib/(base|raster|scene)'
allow lib/display 'lib/(base|raster)'
allow lib/plan 'lib/(base|scene|obcm)'
allow lib/find 'lib/(base|scene|obcm)'
allow lib/upstream 'lib/(base|scene|obcm)'
allow lib/host/os lib/base
allow lib/host/codec "$device|lib/host/os"
allow lib/host/routes "$device|lib/host/(os|codec)"
allow lib/host/files "$device|lib/upstream|lib/host/(os|codec|routes)"
allow lib/host/tags lib/plan
allow lib/host/style "$device|lib/host/(os|codec|files|tags)"
allow lib/chart "$device|lib/host/(os|codec|files)"
allow lib/host/frames "$device|lib/(host|chart)"
allow lib/host/documents "$device|lib/chart|lib/host/(os|codec|files)"
allow lib/host/plans "$device|lib/host/(os|codec|routes|files)"
allow lib/gpu 'lib/(base|scene|render|host/os)'
allow fw/drivers 'lib/(base|obcm)'
# The application uses only the public headers, as an outsider's firmware would.
allow fw/app fw/drivers
allow fw/app/base fw/app/base
allow fw/app/ride 'fw/(drivers|app/base)'
allow fw/app/screens 'fw/(drivers|app/base|app/ride)'
allow fw/sim "$device|lib/host|fw/(drivers|app)"
allow fw/nrf54lm20 "$device|fw/(drivers|app)"
# The model must not take its addresses and limits from the firmware that it checks.
allow obc-board "$device|lib/host"
allow obc-render-cli "$device|lib/(host|gpu|chart)"
allow obc-route "$device|lib/host"
allow obc-diff "$device|lib/host"

# Each of the builder's folders may use those before it.
earlier=lib
for stage in memory feedback style geometry areas levels osm formats gis input terrain network graph places label \
    pack shards chart export inspect; do
    allow obcm-build/$stage "$earlier"
    earlier="$earlier|obcm-build/$stage"
done
exit $status
