#!/bin/bash
# Every flag, JSON key and exit status of the programs. It runs in a copy of this folder.
set -euo pipefail

exits() {
    local wanted=$1 status=0
    shift
    "$@" >/dev/null 2>&1 || status=$?
    [ $status = "$wanted" ] || { echo "$* exits with $status, not $wanted" >&2; exit 1; }
}

has_keys() {
    local file=$1
    shift
    for key; do grep -q "\"$key\":" "$file" || { echo "$file lacks $key" >&2; exit 1; }; done
}

for program in obcm-build obc-render obc-diff; do
    for flag in -h --help -V --version; do exits 0 $program $flag; done
    exits 2 $program --no-such-flag
done

obcm-build village.osm --style style.json --output a.obcm --bbox 0,0,0.004,0.004 --lang el --jobs 2 --quiet \
    --font /usr/share/fonts/truetype/noto/NotoSans-Regular.ttf --report report.tsv --attribution Mine --format obcm
obcm-build -q -j1 village.osm --around ride.gpx --radius-km 1 --crs EPSG:4326 --encoding UTF-8 -o b.obcm
obcm-build -q village.osm --format upstream-19 -o c.obcm
obcm-build -q ride.gpx -o a.obcr
for style in default road offroad mono; do obcm-build -q village.osm --style $style -o b.obcm; done
for style in world chart; do obc-render village.obcm --style $style --no-png >/dev/null 2>&1; done
echo '{"extends": "style.json", "layers": [{"name": "rail", "remove": true}]}' >mine.json
obcm-build -q village.osm --style mine.json -o b.obcm
obcm-build --info a.obcm --json >info.json
has_keys info.json format format_version bounds attribution themes features points labels bytes lods max_mpp layers name geometry
obcm-build --dump a.obcm --lod 1 >dump.json
has_keys dump.json features labels layer text max_mpp bridge_level
exits 0 obcm-build --check a.obcm --route ride.gpx
exits 1 obcm-build --check ride.gpx
exits 1 obcm-build absent.osm

obc-render --cam cameras.json --quiet --jobs 2
has_keys frames/manifest.json version frames name file width height hash lod features_drawn features_dropped
obc-render -q --cam cameras.json a.obcm --output hashes --no-png --cold --stats stats.jsonl --engine cpu
has_keys stats.jsonl points_drawn capacity_drops malformed_features structural_failures read_failures walks \
    chunks_visited cache_hits reads bytes_read route_bytes_read rows_changed progress_m off_route_m labels_drawn \
    labels text box layer upright render_us
obc-render -q village.obcm --at 0.002,0.002 --mpp 2 --heading 35 --size 90x90 --color mono --shape round --scale 1.5 \
    --route a.obcr --theme night --style style.json -o one.png
exits 1 obc-render absent.obcm

cp -r frames changed
cp one.png changed/day.png
exits 1 obc-diff frames changed --report report --tolerance 5 --jobs 2
exits 0 obc-diff frames changed --only 'n*' --quiet
obc-diff frames frames --json >diff.json
has_keys diff.json same compared different frames
exits 0 obc-diff changed frames --accept
exits 0 obc-diff changed frames
exits 2 obc-diff frames absent

# The others need a window or a board, and may not be built. Not finding the map, they have taken the flags.
takes_flags() {
    ! command -v "$1" >/dev/null || exits 1 "$@" --quiet absent.obcm
}
takes_flags obc-sim --speed 30 --scale 3
takes_flags obc-view --at 1,2 --mpp 2 --heading 3 --size 90x90 --route ride.gpx --theme night
takes_flags obc-board --cam cameras.json --output glass --no-png --stats - --cold --firmware a.elf --card a.img
takes_flags obc-board --cam cameras.json --port absent
