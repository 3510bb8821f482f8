#!/bin/sh
# flash.sh ELF HEX
# Writes the firmware with $FLASHER, or with the first tool that is installed, and verifies it.
# nrfutil and J-Link come first, because the other two have known faults with this chip.
set -eu
elf=$1
hex=$2

# Users report that probe-rs's writes are sound without double buffering.
with_probe_rs() {
    "$tool" download --chip nRF54LM20A --verify --disable-double-buffering "$elf" &&
        "$tool" reset --chip nRF54LM20A
}

with_nrfutil() {
    "$tool" device program --firmware "$hex" \
        --options chip_erase_mode=ERASE_ALL,verify=VERIFY_READ,reset=RESET_SYSTEM
}

# pyOCD has no option to verify, so the image is read back.
with_pyocd() {
    "$tool" flash -t nrf54lm20a "$hex" &&
        "$tool" commander -t nrf54lm20a -c "savemem 0 $(wc -c <"$image") '$work/read.bin'" &&
        cmp "$image" "$work/read.bin"
}

# J-Link's loadfile verifies, but only ExitOnError makes a failure show.
with_jlink() {
    printf 'r\nloadfile "%s"\nr\ng\nq\n' "$hex" >"$work/script.jlink"
    "$tool" -device nRF54LM20A_M33 -if SWD -speed 4000 -autoconnect 1 -NoGui 1 -ExitOnError 1 \
        -CommanderScript "$work/script.jlink"
}

name_known_fault() {
    case $method in
    with_probe_rs)
        echo "On some kits probe-rs corrupts about half of its writes, and verifying then fails:"
        echo "https://github.com/probe-rs/probe-rs/issues/3775. Try again, or use nrfutil or J-Link."
        ;;
    with_pyocd)
        echo "pyOCD 0.44 and 0.45 cannot flash this chip, as their flash algorithm faults (IPSR=3):"
        echo "https://github.com/pyocd/pyOCD/issues/2016. Use nrfutil or J-Link."
        ;;
    esac
}

tool=${FLASHER:-}
for candidate in nrfutil JLinkExe probe-rs pyocd; do
    if [ -z "$tool" ] && command -v $candidate >/dev/null; then
        tool=$candidate
    fi
done

case $(echo "$tool" | tr '[:upper:]' '[:lower:]') in
'')
    cat >&2 <<END
No program to flash with was found. Debian's are older than this chip, so get one of these:
  nrfutil                  from Nordic, and then: nrfutil install device
  J-Link                   from SEGGER
  probe-rs 0.31 or later   https://probe.rs; on some kits its writes often fail
pyOCD 0.44 and 0.45 know the chip, but cannot flash it.
END
    exit 1
    ;;
pyocd) tool=pyocd method=with_pyocd ;;
jlink | j-link) tool=JLinkExe method=with_jlink ;;
*/pyocd) method=with_pyocd ;;
*probe-rs) method=with_probe_rs ;;
*nrfutil) method=with_nrfutil ;;
*jlinkexe) method=with_jlink ;;
*)
    echo "FLASHER=$tool: it must be nrfutil, jlink, probe-rs or pyocd, or the path of one." >&2
    exit 2
    ;;
esac
if ! command -v "$tool" >/dev/null; then
    echo "$tool is not installed." >&2
    exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
image=${hex%.hex}.bin

echo "Flashing $hex with $tool"
if ! $method; then
    echo "That failed; trying once more." >&2
    if ! $method; then
        echo "Could not flash. Is the kit plugged in and switched on? If it is locked, erase it:" >&2
        echo "nrfutil device recover, or probe-rs erase --chip nRF54LM20A --allow-erase-all" >&2
        name_known_fault >&2
        exit 1
    fi
fi
echo "Flashed and verified."
