#!/bin/sh
# small.sh PROGRAMS SMALL_FOLDER
# Draws the golden cameras in complete mode with both profiles, and compares the pictures.
set -eu
python3 test/hills.py "$2"
"$1/obcm-build" -q examples/helsinki.osm.pbf "$2/N60E024.hgt" -o "$2/sample.obcm"
sed "s|\"complete\": false|\"complete\": true|; s|\"defaults\": {|&\"complete\": true, |; s|\.\./\.\./|$PWD/|" \
    test/data/golden-cameras.json >"$2/cameras.json"
"$1/obc-render" -q --cam "$2/cameras.json" "$2/sample.obcm" -o "$2/usual-frames"
"$2/bin/obc-render" -q --cam "$2/cameras.json" "$2/sample.obcm" -o "$2/frames" --stats "$2/stats.jsonl"
grep -Eq '"walks":([2-9]|[1-9][0-9])' "$2/stats.jsonl" || { echo "No view outgrew the small profile." >&2; exit 1; }
"$1/obc-diff" "$2/usual-frames" "$2/frames"

# This build is also the one without OpenGL.
"$2/bin/obc-render" --engine gl "$2/sample.obcm" --no-png 2>&1 | grep -q 'install libegl-dev'
