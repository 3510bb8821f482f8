#!/bin/sh
# golden.sh PROGRAMS FOLDER
# Builds and draws the sample, on made-up hills, with one thread and with eight, and compares the
# golden hashes.
set -eu
root=$(dirname "$0")/..
font=/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf
echo "89c3c497f618fdaa0b2d1e98fef93582f28c71debd2c4a8cdf41f190ced2909d  $font" |
    sha256sum -c --status || echo "The hashes are for Debian 12's $font, and this is another." >&2
mkdir -p "$2"
python3 "$root/test/hills.py" "$2"
for jobs in 1 8; do
    "$1/obcm-build" -q -j "$jobs" "$root/examples/helsinki.osm.pbf" "$2/N60E024.hgt" --font $font \
        -o "$2/sample-$jobs.obcm"
    "$1/obc-render" -q -j "$jobs" --cam "$root/test/data/golden-cameras.json" \
        "$2/sample-$jobs.obcm" -o "$2/frames"
    cp "$2/frames/manifest.json" "$2/manifest-$jobs.json"
done
cmp "$2/sample-1.obcm" "$2/sample-8.obcm"
cmp "$2/manifest-1.json" "$2/manifest-8.json"
"$1/obc-diff" "$root/test/data/golden.json" "$2/frames"
