#!/bin/sh
# Includes point one way: each folder may use only itself and the folders listed for it.
status=0
allow() {
    if grep -rn --include='*.[ch]' '#include ".*/' "$1" | grep -vE "#include \"(${1##*/}|obc|$2)/"; then
        echo "$1 may include only $2" >&2
        status=1
    fi
}
device='base|raster|scene|obcm|render|display'
allow include obc
allow lib/base base
allow lib/raster base
allow lib/scene base
allow lib/obcm 'base|scene'
allow lib/render 'base|raster|scene'
allow lib/display 'base|raster'
allow lib/upstream 'base|scene|obcm'
allow lib/host "$device|upstream"
allow lib/gpu 'base|scene|render|host'
allow fw/drivers 'base|obcm'
allow fw/app drivers
allow fw/sim "$device|drivers|app|host"
allow fw/nrf54lm20 "$device|drivers|app"
# The model must not take its addresses and limits from the firmware that it checks.
allow obc-board "$device|host|model"
# No program includes another.
allow obcm-build "$device|upstream|host|input|style|geometry|label|pack|export|inspect|feedback|memory|terrain"
allow obc-render-cli "$device|host|gpu|gl|view"
allow obc-diff "$device|host"
exit $status
