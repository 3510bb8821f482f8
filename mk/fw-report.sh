#!/bin/sh
# fw-report.sh TOOL_PREFIX FIRMWARE INDIRECT_CALLS
# Prints what the firmware needs, and fails if its stack could overflow.
set -eu

symbols=$("$1nm" "$2")
address() {
    echo $((0x$(echo "$symbols" | sed -n "s/ . $1\$//p")))
}

flash=$(($(address data_image) + $(address data_end) - $(address data_start)))
ram=$(($(address bss_end) - $(address ram_start)))
reserved=$(($(address stack_top) - $(address stack_bottom)))
stack=$("$1objdump" -dl "$2" | awk -f "$(dirname "$0")/stack.awk" "$3" -)

echo "flash  $flash bytes"
echo "RAM    $ram bytes of $((500 * 1024)), with the stack; no heap"
echo "stack  $stack bytes at worst, of $reserved"
if [ "$stack" -gt "$reserved" ]; then
    echo "The stack could overflow; raise STACK_BYTES in firmware.ld." >&2
    exit 1
fi
