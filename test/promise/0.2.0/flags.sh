#!/bin/bash
# Every flag, input, JSON key and exit status that is new since 0.1.0. It runs in a copy of this
# folder.
set -euo pipefail
trap 'echo "line $LINENO fails" >&2' ERR

exits() {
    local wanted=$1 status=0
    shift
    "$@" >/dev/null 2>&1 || status=$?
    [ $status = "$wanted" ] || { echo "$* exits with $status, not $wanted" >&2; exit 1; }
}

# Runs a command, and tests a Python expression on its JSON, which is called "it".
gives() {
    local test=$1
    shift
    "$@" | python3 -c 'import json, sys; it = json.load(sys.stdin); assert eval(sys.argv[1]), it' "$test"
}

has_keys() {
    local file=$1
    shift
    for key; do grep -q "\"$key\":" "$file" || { echo "$file lacks $key" >&2; exit 1; }; done
}

for flag in -h --help -V --version; do exits 0 obc-route $flag; done
exits 2 obc-route --no-such-flag

# Planning. Each of these has only one answer that makes sense.
for profile in touring road gravel mountain shortest; do
    gives 'abs(it["length_m"] - 556.6) < 2 and it["exact"]' \
        obc-route lanes.obcm --from 0,0.001 --to 0.002,0.004 --profile $profile --json
done
obc-route lanes.obcm --from 0,0.001 --via 0,0.008 --to 0.002,0.018 --json >route.json
has_keys route.json length_m ascent_m pushed_m cost exact bytes_read points cues at_m turn name exit travel
gives 'abs(it["pushed_m"] - 222) < 5 and it["ascent_m"] > 100 and it["cues"][-1]["turn"] == "arrive"' cat route.json
obc-route lanes.obcm --along tour.gpx --skip-m 600,800 --json >detour.json
has_keys detour.json detour leave_m rejoin_m added_m
obc-route lanes.obcm --along tour.obcr --from 0.003,0.008 --json >back.json
has_keys back.json way_back rejoin_m
for ending in obcr gpx fit geojson; do obc-route -q lanes.obcm --along tour.gpx -o cued.$ending; done
obc-route --quiet lanes.obcm --along recorded.fit --output ridden.obcr
exits 1 obc-route lanes.obcm --from 0,0.001 --to 5,5
exits 1 obc-route village.obcm --from 0.0015,0.001 --to 0.0015,0.003
exits 2 obc-route lanes.obcm --from 0,0.001

# Searching.
for name in Åby 'High Street' 'Back Lane' 'North Road'; do
    gives "it[0]['name'] == '$name'" obc-route lanes.obcm --find "$name" --json
done
obcm-build -q village.osm -o a.obcm
obc-route a.obcm --find long --near 0,0.001 --count 1 --json >places.json
has_keys places.json name kind lat lon near distance_m
gives '[(place["kind"], place["lat"], place["lon"]) for place in it] == [("water", 0.0001, 0.014)] and it[0]["at_m"]' \
    obc-route lanes.obcm --nearest food,water --along tour.gpx --after-m 100 --within-m 50 --json
exits 0 obc-route lanes.obcm --nearest toilet,shop,shelter,bike,lodging,camp,fuel,station,stop,medical --near 0,0
exits 0 obc-route lanes.obcm --nearest pass,summit,city,town,village,hamlet,district --near 0,0
gives 'it == []' obc-route -q lanes.obcm --find zzzzzz --json
exits 1 obc-route village.obcm --find a

# Building.
gives 'it["roads"]["bytes"] and it["search"]["streets"] and it["heights"]["levels"]' \
    sh -c 'obcm-build -q lanes.osm N00E000.hgt.gz --profiles profiles.json -o a.obcm && obcm-build --info a.obcm --json'
obcm-build -q lanes.osm --no-routing -o a.obcm
gives '"roads" not in it and "search" not in it' obcm-build --info a.obcm --json
obcm-build -q XX4BAY00.000 -o a.obcm
gives 'it["chart"]["cells"][0]["update"] == 2' obcm-build --info a.obcm --json
gdal_translate -q /vsigzip/N00E000.hgt.gz -srcwin 0 1170 31 31 heights.tif
obcm-build -q lanes.osm heights.tif -o a.obcm
gives '"heights" in it' obcm-build --info a.obcm --json
printf 'name,lat,lon\nA,1,2\n' >points.csv
echo '{"type": "Feature", "properties": {"name": "A"}, "geometry": {"type": "Point", "coordinates": [2, 1]}}' >points.geojson
for ending in gpkg fgb kml; do ogr2ogr points.$ending points.geojson; done
for ending in csv geojson gpkg fgb kml; do
    obcm-build -q points.$ending --style plain -o a.obcm
    gives 'it["labels"] > 0' obcm-build --info a.obcm --json
done
printf 'title,lat,lon\nWell,1,2\n' >wells.csv
echo '{"layers": [{"name": "well", "geometry": "point", "label": "@name", "legend": "@layer",
    "match": {"@layer": "wells", "@shape": "point", "@color": "1"}}]}' >wells.json
obcm-build -q wells.csv --style wells.json -o a.obcm
gives 'it["features"][0]["properties"]["text"] == "Well"' obcm-build --dump a.obcm

gpsbabel -i gpx -f tour.gpx -o gtrnctr -F line.tcx
echo '<kml><Placemark><LineString><coordinates>0,0 0.001,0</coordinates></LineString></Placemark></kml>' >line.kml
zip -q line.kmz line.kml
obcm-build -q cued.gpx cued.fit cued.geojson line.tcx line.kml line.kmz -o routes/
for ending in gpx fit geojson; do gives 'it["cues"] > 0' obcm-build --info routes/cued.$ending.obcr --json; done
for ending in tcx kml kmz; do gives 'it["length_m"] > 100' obcm-build --info routes/line.$ending.obcr --json; done
for turn in straight {,slight-,sharp-}{left,right} u-turn; do
    sed -E "s/\"turn\": *\"roundabout\"/\"turn\": \"$turn\"/" cued.geojson >turn.geojson
    obcm-build -q turn.geojson
    gives "'$turn' == next(cue['properties']['turn'] for cue in it['features'] if 'turn' in cue['properties'])" \
        obcm-build --dump turn.obcr
done

mkdir work
obcm-build -q --plan lanes.osm --shard-nodes 1000 -o work/plan.json
has_keys work/plan.json stages steps needs memory_mb
python3 -c 'import graphlib, json
stages = json.load(open("work/plan.json"))["stages"]
for name in graphlib.TopologicalSorter({name: stages[name]["needs"] for name in stages}).static_order():
    print(*stages[name]["steps"], sep="\n")' | grep -vx merge | xargs -I{} obcm-build -q --step {} work/plan.json
obcm-build -q --step merge work/plan.json -o merged.obcm
exits 0 obcm-build --check merged.obcm

# Drawing.
obc-render -q village.obcm --legend --theme night --color device --scale 2 --mpp 1
test -s village-legend.png
for part in 1/2 2/2; do obc-render -q lanes.obcm --tiles 15-16 --part $part --bbox -180,-80,180,80 -o tiles; done
test -s tiles/16/32769/32767.png
has_keys tiles/tiles.json tilejson tiles scheme attribution minzoom maxzoom bounds center background
obc-render -q lanes.obcm --tiles 15 --scale 2 -o lanes.mbtiles
test "$(sqlite3 lanes.mbtiles 'select count(*) from tiles')" -gt 0
obc-render -q lanes.obcm --zoom fit --size 900x900 --legend --credit --scale-bar --supersample 2 --world-file -o poster.png
test -s poster.pgw
test -s poster.png.aux.xml
obc-render -q --cam - lanes.obcm --part 1/1 -o piped <<<'[{"name": "a", "fit": "map", "zoom": 12}]'
test -s piped/a.png
obc-diff -q expected piped --accept
cp poster.png expected/mine.png
gives '[frame["name"] for frame in it["frames"] if frame.get("kept")] == ["mine"]' obc-diff -q expected piped --accept --json

obc-render -q --cam bay-cameras.json -o bay --symbols /usr/share/opencpn/s57data --stats stats.jsonl
has_keys stats.jsonl symbols class lat lon box
for units in metres meters m feet ft fathoms fm; do obc-render -q bay.obcm --chart "{\"units\": \"$units\"}"; done
obc-render bay.obcm --pick 0.015,0.002 >picked.json
has_keys picked.json class title geometry cell attributes words
gives '"LNDARE" in [found["class"] for found in it]' cat picked.json

# The others need a window or a board, and may not be built. Not finding a file, they have taken the flags.
takes_flags() {
    ! command -v "$1" >/dev/null || exits 1 "$@" --quiet
}
takes_flags obc-view absent.obcm --chart '{}' --symbols /usr/share/opencpn/s57data
takes_flags obc-board --card absent.img --replay tour.gpx --cut-at-write 3
if command -v obc-board >/dev/null; then
    obc-board --plan lanes.obcm --from 0,0.001 --to 0.002,0.004 --profile road --json -o board.obcr >board.json
    has_keys board.json length_m cues instructions step_instructions
fi
