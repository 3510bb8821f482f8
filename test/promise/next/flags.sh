#!/bin/bash
# Every flag that is new since the last release. It runs in a copy of that release's folder.
set -euo pipefail

obc-render village.obcm --legend --theme night --color device --scale 2 --mpp 1
test -s village-legend.png

obcm-build -q "$ROOT/examples/helsinki.osm.pbf"
obc-route helsinki.obcm --from 60.168,24.941 --via 60.171,24.948 --to 60.176,24.951 --profile road -o planned.gpx
obc-route helsinki.obcm --along planned.gpx --skip-m 300,400 --json --output detour.fit | grep -q '"added_m"'
obc-route helsinki.obcm --find mannerheim --near 60.168,24.941 --count 1 --json | grep -q '"kind"'
obc-route helsinki.obcm --nearest food,water --along "$ROOT/examples/ride.gpx" --after-m 100 --within-m 50 | grep -q food
obcm-build -q village.osm --profiles "$ROOT/test/promise/next/profiles.json" -o weighed.obcm
obcm-build --info lanes.obcm --json | grep '"roads":{"bytes":' | grep -q '"search":{"places":'
obcm-build -q lanes.osm --no-routing -o drawn.obcm
test "$(obcm-build --info drawn.obcm | grep -c '^Road graph\|^Search')" = 0
obcm-build -q detour.fit planned.gpx -o routes/
obcm-build --info routes/planned.obcr --json | grep -q '"name":"planned"'

obc-render village.obcm --tiles 15-16 --part 1/2 --bbox -180,-80,180,80 -o tiles && grep -q '"maxzoom":16' tiles/tiles.json
obc-render village.obcm --tiles 15 --scale 2 -o village.mbtiles
obc-render village.obcm --zoom fit --size 900x900 --legend --credit --scale-bar --supersample 2 --world-file -o poster.png
test -s poster.pgw
printf 'name,lat,lon\nA,1,2\n' >points.csv && obcm-build -q points.csv --style plain
obc-render --cam - points.obcm -o piped <<<'[{"fit": "map", "zoom": 12}]'

obc-render --cam bay-cameras.json -o bay --symbols /usr/share/opencpn/s57data --stats - | grep -q '"symbols":\[{'
obc-render bay.obcm --chart '{"safety_contour_m": 2}' && obc-render bay.obcm --pick 0.015,0.002 | grep -q LNDARE

mkdir work && obcm-build -q --plan lanes.osm --shard-nodes 1000 -o work/plan.json
python3 -c 'import json
for stage in list(json.load(open("work/plan.json"))["stages"].values())[:-1]:
    print(*stage["steps"], sep="\n") if stage["memory_mb"] > len(stage["needs"]) else exit(1)' |
    xargs -I{} obcm-build -q --step {} work/plan.json
obcm-build -q --step merge work/plan.json -o merged.obcm && obcm-build --check merged.obcm
