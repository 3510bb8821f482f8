#!/bin/sh
# flash.sh ELF HEX
# Writes the firmware with $FLASHER, or with the first tool that is installed, and verifies it.
set -eu
elf=$1
hex=$2

with_probe_rs() {
    "$tool" download --chip nRF54LM20A --verify "$elf" && "$tool" reset --chip nRF54LM20A
}

with_nrfutil() {
    "$tool" device program --firmware "$hex" \
        --options chip_erase_mode=ERASE_ALL,verify=VERIFY_READ,reset=RESET_SYSTEM
}

# It has no option to verify, so the image is read back.
with_pyocd() {
    "$tool" flash -t nrf54lm20a "$hex" &&
        "$tool" commander -t nrf54lm20a -c "savemem 0 $(wc -c <"$image") '$work/read.bin'" &&
        cmp "$image" "$work/read.bin"
}

# Its loadfile verifies, but only ExitOnError makes a failure show.
with_jlink() {
    printf 'r\nloadfile "%s"\nr\ng\nq\n' "$hex" >"$work/script.jlink"
    "$tool" -device nRF54LM20A_M33 -if SWD -speed 4000 -autoconnect 1 -NoGui 1 -ExitOnError 1 \
        -CommanderScript "$work/script.jlink"
}

tool=${FLASHER:-}
for candidate in probe-rs nrfutil pyocd JLinkExe; do
    if [ -z "$tool" ] && command -v $candidate >/dev/null; then
        tool=$candidate
    fi
done

case $(echo "$tool" | tr '[:upper:]' '[:lower:]') in
'')
    cat >&2 <<END
No program to flash with was found. Debian's are older than this chip, so get one of these:
  probe-rs 0.31 or later   https://probe.rs
  nrfutil                  from Nordic, and then: nrfutil install device
  pyOCD 0.44 or later      pipx install pyocd
  J-Link                   from SEGGER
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
    echo "FLASHER=$tool: it must be probe-rs, nrfutil, pyocd or jlink, or the path of one." >&2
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
        exit 1
    fi
fi
echo "Flashed and verified."
