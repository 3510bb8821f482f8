#!/bin/bash
# seeds.sh BUILDER FOLDER
# Makes FOLDER/TARGET/seeds for each target, from the sample.
set -euo pipefail
root=$PWD builder=$PWD/$1
mkdir -p "$2"/{cameras,chart,console,courses,elevation,fat,fit,gpx,map,nmea,pbf,profiles,route,style,upstream,xml}/seeds
cd "$2"
PATH=$PATH:/usr/sbin:/sbin
box=24.9425,60.1695,24.9435,60.1701

echo '{"lods": [{"detail_mpp": 1}, {"max_mpp": 0.5}], "layers": [
       {"name": "a", "geometry": "area", "color": "#000", "match": [{"building": "*"}, {"natural": "*"}]},
       {"name": "b", "geometry": "line", "color": "#000", "match": [{"highway": "*"}, {"ele": {"multiple_of": 500}}], "label": "name"},
       {"name": "c", "geometry": "line", "color": "#000", "relation": {"route": "*"}, "label": "@relation:ref"},
       {"name": "d", "geometry": "point", "match": {"amenity": "*"}, "label": ["name", "ele"]}]}' >building.json

osmium extract -O -b $box -s simple "$root/examples/helsinki.osm.pbf" -o tiny.osm.pbf
"$builder" -q "$root/examples/helsinki.osm.pbf" --bbox $box --style road -o tiny.obcm
cp tiny.obcm map/seeds
# Most of this map is its index of places, which is large enough to have trees.
echo '{"layers": [{"name": "a", "geometry": "point", "color": "#000", "match": {"place": "*"}}]}' >towns.json
osmium tags-filter -O "$root/examples/helsinki.osm.pbf" n/place n/amenity=cafe,pub -o places.osm.pbf
"$builder" -q places.osm.pbf --style towns.json -o map/seeds/places
python3 "$root/test/hills.py" .
# Most of this one is its road graph, which is large enough to have a core.
osmium tags-filter -O "$root/examples/helsinki.osm.pbf" w/highway r/type=restriction -o roads.osm.pbf
"$builder" -q roads.osm.pbf N60E024.hgt --bbox 24.939,60.168,24.947,60.172 --style towns.json -o map/seeds/roads
"$builder" -q N60E024.hgt --bbox $box -o map/seeds/hills
# The default style's contours are too far apart for a small frame to meet one.
echo '{"no_data": "#888", "relief": {"shadow": "#AAA", "light": "#FFF", "strength": 2}, "lods": [{"detail_mpp": 1}], "layers": [
       {"name": "a", "geometry": "line", "color": "#000", "match": {"contour": "*"}, "label": "{ele} m", "repeat_px": 40},
       {"name": "b", "geometry": "point", "match": {"amenity": "*"}, "label": "name"}],
       "themes": {"night": {"no_data": "#111", "relief": {"shadow": "#000"}}}}' >contours.json
"$builder" -q N60E024.hgt tiny.osm.pbf --bbox 24.933,60.165,24.953,60.175 --style contours.json -o map/seeds/contours
"$builder" -q "$root/examples/helsinki.osm.pbf" --bbox $box --format upstream-19 -o upstream/seeds/19
"$builder" -q "$root/examples/helsinki.osm.pbf" --bbox 24.942,60.169,24.946,60.171 --format upstream-19 \
    --style building.json -o upstream/seeds/branches
for version in 10 11 14; do
    python3 "$root/test/cli/upstream.py" upstream/seeds/branches $version upstream/seeds/$version
done

python3 "$root/test/cells.py" .
"$builder" -q XX4BAY00.000 XX5HARB0.000 -o chart/seeds/quilt

cat >xml/seeds/coast.osm <<'END'
<?xml version="1.0" encoding="windows-1252"?>
<osm version="0.6"><bounds minlat="60.168" minlon="24.94" maxlat="60.172" maxlon="24.946"/>
<node id="1" lat="60.169" lon="24.939"/><node id="2" lat="60.171" lon="24.943" version="2"><tag k="amenity" v="cafe"/>
<tag k="name" v="A"/></node><node id="3" lat="60.169" lon="24.947"/><node id="-4" lat="60.1685" lon="24.942"/>
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><tag k="natural" v="coastline"/></way>
<way id="2"><nd ref="3"/><nd ref="-4"/><nd ref="9"/><nd ref="1"/><tag k="highway" v="path"/><tag k="layer" v="1"/></way>
<relation id="1"><member type="way" ref="1" role="outer"/><member type="way" ref="2" role="outer"/>
<member type="way" ref="7" role="inner"><nd lat="60.1695" lon="24.942"/><nd lat="60.17" lon="24.943"/>
<nd lat="60.1695" lon="24.944"/><nd lat="60.1695" lon="24.942"/></member><tag k="type" v="multipolygon"/>
<tag k="natural" v="water"/></relation>
<relation id="2"><member type="way" ref="2" role=""/><tag k="route" v="bicycle"/><tag k="ref" v="3"/></relation></osm>
END
cat >xml/seeds/streets.osm <<'END'
<osm version="0.6"><node id="1" lat="60.169" lon="24.941"/><node id="2" lat="60.169" lon="24.942"><tag k="highway" v="traffic_signals"/></node>
<node id="3" lat="60.17" lon="24.942"><tag k="barrier" v="kissing_gate"/><tag k="access" v="private"/></node>
<node id="4" lat="60.17" lon="24.941"/><node id="5" lat="60.169" lon="24.9422"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/><tag k="oneway" v="yes"/><tag k="maxspeed" v="30 mph;DE:rural"/></way>
<way id="2"><nd ref="2"/><nd ref="3"/><nd ref="4"/><tag k="highway" v="track"/><tag k="bicycle:conditional" v="no @ (Su)"/></way>
<way id="3"><nd ref="4"/><nd ref="1"/><tag k="route" v="ferry"/><tag k="duration" v="PT1H5M"/></way>
<way id="4"><nd ref="2"/><nd ref="5"/><tag k="highway" v="service"/><tag k="ref" v="1;2"/></way>
<relation id="1"><member type="way" ref="1" role="from"/><member type="node" ref="2" role="via"/><member type="way" ref="2" role="to"/>
<tag k="type" v="restriction"/><tag k="restriction" v="no_left_turn"/><tag k="except" v="psv"/></relation>
<relation id="2"><member type="way" ref="3" role="from"/><member type="way" ref="1" role="via"/><member type="way" ref="4" role="to"/>
<tag k="type" v="restriction"/><tag k="restriction" v="only_straight_on"/></relation></osm>
END
osmium cat -O xml/seeds/streets.osm -f pbf,pbf_compression=none -o pbf/seeds/streets
cp "$root"/profiles/default.json profiles/seeds
sed 's/windows-1252/UTF-8/; s/-4/4/g; s/<nd lat[^>]*>//g' xml/seeds/coast.osm >plain.osm
for options in pbf_compression=none pbf_compression=none,pbf_dense_nodes=false pbf_compression=lz4 pbf_compression=zlib; do
    osmium cat -O plain.osm -f "pbf,$options" -o "pbf/seeds/$options"
done
osmium add-locations-to-ways -O --ignore-missing-nodes plain.osm -f pbf,pbf_compression=none -o pbf/seeds/located
osmium cat -O -t node -t way tiny.osm.pbf -f pbf,pbf_compression=none,add_metadata=false -o pbf/seeds/town

cat >gpx/seeds/short.gpx <<'END'
<gpx><wpt lat="60.17" lon="24.943"><name>Töölö</name></wpt><rte><rtept lat="1" lon="179.9"/></rte><trk><trkseg>
<trkpt lat="60.1695" lon="24.9425"/><trkpt lat="60.17" lon="24.943"/></trkseg><trkseg><trkpt lat="60.171" lon="24.944"/>
<trkpt lat="60.169" lon="24.9431"/></trkseg></trk></gpx>
END
cat >gpx/seeds/cues.gpx <<'END'
<!-- track-length = 99 --><gpx creator="BRouter"><metadata><name>Day 1</name></metadata>
<wpt lat="60.17" lon="24.943"><name>left</name><sym>left</sym><type>Left</type></wpt>
<wpt lat="60.1705" lon="24.9435"><sym>Drinking Water</sym></wpt>
<rte><rtept lat="60.171" lon="24.944"><desc>Turn right onto A</desc><extensions><turn>RNDB2</turn><offset>2</offset></extensions></rtept></rte>
<trk><trkseg><trkpt lat="60.1695" lon="24.9425"><ele>4</ele><time>2026-05-01T10:00:00+02:00</time></trkpt>
<trkpt lat="60.17" lon="24.943"><ele>19.5</ele><sym>right_slight</sym></trkpt><trkpt lat="60.171" lon="24.944"/></trkseg></trk></gpx>
END
gpsbabel -i gpx -f gpx/seeds/cues.gpx -o garmin_fit -F fit/seeds/course -o gtrnctr -F courses/seeds/tcx \
    -o kml,track=1,points=0 -F courses/seeds/kml -o geojson -F courses/seeds/geojson
cp courses/seeds/kml doc.kml && zip -q0 - doc.kml >courses/seeds/kmz
"$builder" -q gpx/seeds/cues.gpx -o route/seeds/cues.obcr
"$builder" -q gpx/seeds/short.gpx -o route/seeds/short.obcr
"$builder" -q "$root/examples/ride.gpx" -o ride.obcr
cp ride.obcr route/seeds

cp "$root"/styles/{road,world,mono}.json "$root"/test/data/plain.json building.json contours.json style/seeds
cp gpx/seeds/short.gpx cameras/ride.gpx
echo '{"map": "a", "defaults": {"size": [40, 30], "lat": 60.17, "lon": 24.943, "shape": "round", "scale": 1.5, "color": "mono"},
  "cameras": [{"name": "a", "mpp": 1, "heading": 3, "anchor": [0.5, 0.7], "route": "ride.gpx", "trail": "ride.gpx", "hold": 1,
   "rider": {"lat": 60.17, "lon": 24.94, "course": 9}, "detour": {"skip_m": [7, 90], "path": "ride.gpx"}, "pan": true},
  {"fit": "map", "color": "true", "supersample": 2, "theme": "night", "categories": ["base"], "labels": false, "relief": false, "complete": false},
  {"follow": "ride.gpx", "every_m": 99, "route": true, "rider": true, "trail": true, "hud": true, "moving": true}]}' >cameras/seeds/all.json

printf '%s\n' status files 'echo a' help resume \
    'plan lat=60.168 lon=24.941 to_lat=60.176 to_lon=24.951 profile=1 send=1' >console/seeds/words
printf '%s\n' "frame lat=60.17 lon=24.943 mpp=0x3f800000 heading=30 anchor_x=0.5 anchor_y=0.7 complete=1 cold=1 map=1" \
    'frame lat=60.17 lon=24.943 mpp=2 rider_lat=60.17 rider_lon=24.9431 course=5 hud=1 pan=1 hold_ms=300 theme=1 labels=0' \
    'frame lat=60.17 lon=24.94 route=1 detour=1 trail=1 trail_m=90 skip_from_m=5 skip_to_m=700 off_route_m=50' >console/seeds/frames
# shellcheck disable=SC2016 # a sentence starts with a dollar
printf '%s\r\n' '$GNRMC,120000.00,A,6010.20000,N,02456.58000,E,10.0,33.0,261226,,,A#' '$GPGSV,1,1,00#' \
    '$GPGGA,120001.00,6010.21,S,02456.59,W,1,08,0.9,5.4,M,46.9,M,,#' '$GNRMC,120002,V,,,,,,,,,,N#' >nmea/seeds/fixes
printf 'N60E024.hgt\n\0\0\0\2\0\4\0\1\0\x80\0\3\0\2\0\0\0\5' >elevation/seeds/hill
{ echo s01_w180.hgt.gz; head -c 300 ride.obcr | gzip; } >elevation/seeds/packed

rm -rf card ./*.img
mkdir -p card/Maps/deep
head -c 1500 ride.obcr | tee 'card/A long näme for a route.obcr' card/Maps/MAP.OBC >card/Maps/deep/._b.obcm
mkfs.fat -F32 -s1 -C fat.img 36000 >/dev/null
LC_ALL=C.UTF-8 mcopy -si fat.img card/* ::
truncate -s 16M exfat.img
mkfs.exfat -c 4K exfat.img >/dev/null
python3 "$root/test/fuzz/sectors.py" fat.img exfat.img fat/seeds
rm ./*.img
