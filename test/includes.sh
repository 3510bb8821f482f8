#!/bin/sh
# Includes point one way: each folder of lib/ may use only the folders listed for it.
status=0
allow() {
    if grep -n '#include "' lib/"$1"/*.[ch] | grep -vE "#include \"($1|$2)/"; then
        echo "lib/$1 may include only $2" >&2
        status=1
    fi
}
allow base base
allow raster base
allow scene base
allow obcm 'base|scene'
allow render 'base|raster|scene'
allow display 'base|raster'
allow host 'base|raster|scene|obcm|render|display'
exit $status
