#!/bin/sh
# gallery.sh WORK DOCS
# Writes the gallery's page and pictures, and the README's pictures.
set -eu
work=$1
images=$2/images
mkdir -p "$work" "$images"

# place NAME POSITION MPP INPUT...
place() {
    name=$1 position=$2 mpp=$3
    shift 3
    printf '\n## %s\n\n| Theme | default | road | offroad |\n|---|---|---|---|\n' "$name"
    for style in default road offroad; do
        obcm-build -q "$@" --style $style -o "$work/$style.obcm"
    done
    for theme in day night; do
        printf '| %s |' $theme
        for style in default road offroad; do
            file=$(echo "$name" | tr '[:upper:]' '[:lower:]')-$style-$theme.png
            obc-render -q "$work/$style.obcm" --at "$position" --mpp "$mpp" --color device \
                --theme $theme -o "$images/$file"
            printf ' ![](images/%s) |' "$file"
        done
        echo
    done
}

{
    cat <<'END'
# Gallery

These pictures show the three styles for cycling, each by day and by night, exactly as the device's panel would. Choose a
[style](styles.md) with `obcm-build --style`, and a theme with `obc-render --theme` or by holding the device's button 0.

The city is Aachen at 2 m/px, the mountains are Andorra at 8 m/px, and the coast is Monaco at 1 m/px. `make gallery` draws the
pictures and writes this page. The data is © OpenStreetMap contributors, and the heights are from NASA's SRTM.
END
    place City 50.7715,6.0925 2 "$OBC_DATA/osm/aachen.osm.pbf"
    place Mountains 42.5545,1.5665 8 "$OBC_DATA/osm/andorra.osm.pbf" "$OBC_DATA/dem/N42E001.hgt.zip"
    place Coast 43.7345,7.4215 1 "$OBC_DATA/osm/monaco.osm.pbf" "$OBC_DATA/dem/N43E007.hgt.zip"
    cat <<'END'

## The default style

Each scale shows what a rider needs there, and lets the rest go.

| Scale | What is added |
|---|---|
| 120 m/px | Towns, villages, main roads, railways, long cycle routes, water, forests and built-up areas |
| 16 m/px | Streets, cycleways, good tracks and all signed cycle routes. The streets now show where a town is, so its tint goes. |
| 8 m/px | All tracks, cycle lanes, the marks of unpaved roads, and drinking water |
| 4 m/px | The names of streets, and paths that may be ridden |
| 2 m/px | Buildings, one-way arrows, bans, cobbles, steps, footpaths, and the numbers of nameless roads. Hill shading goes, as the contours now say more. |
| 1 m/px | Pavements, driveways and tram rails |

Contours are 20 m apart up to 3 m/px, 50 m up to 10 m/px, 200 m up to 30 m/px, and 1,000 m beyond that.

![The legend of the default style](images/legend.png)

To judge a style of your own, run `make sheets STYLE=mine.json`. It draws six real places at eight scales, by day and by
night and with a route, into `build/sheets`.
END
} >"$work/gallery.md"
mv "$work/gallery.md" "$2"

# Andorra has the hills, and Aachen the cycle routes and railways.
obcm-build -q "$OBC_DATA"/osm/andorra.osm.pbf "$OBC_DATA"/osm/aachen.osm.pbf "$OBC_DATA/dem/N42E001.hgt.zip" \
    -o "$work/legend.obcm"
obc-render -q "$work/legend.obcm" --legend -o "$images/legend.png"

obcm-build -q examples/helsinki.osm.pbf -o "$work/sample.obcm"
obc-render -q --cam examples/cams.json "$work/sample.obcm" -o "$work/frames"
cp "$work/frames/ride-000008.png" "$images/ride.png"
cp "$work/frames/night-000003.png" "$images/ride-night.png"

obcm-build -q "$OBC_DATA"/enc/US4MD81M/US4MD81M.000 -o "$work/chart.obcm"
for theme in day dusk night; do
    OBC_GL_SS=2 obc-render -q --engine gl "$work/chart.obcm" --at 38.963,-76.44 --mpp 11 \
        --size 280x360 --theme $theme -o "$images/chart-$theme.png"
done

obcm-build -q examples/helsinki.osm.pbf --style mono -o "$work/mono.obcm"
obc-render -q "$work/mono.obcm" --at 60.176,24.948 --mpp 1.2 --size 400x240 --color mono -o "$images/mono.png"
obc-render -q "$work/sample.obcm" --at 60.1705,24.944 --mpp 1.5 --size 360x360 --color device --shape round \
    --scale 1.5 --route examples/ride.gpx -o "$images/round.png"

obcm-build -q "$OBC_DATA"/osm/andorra.osm.pbf "$OBC_DATA/dem/N42E001.hgt.zip" --no-routing -o "$work/poster.obcm"
obc-render -q "$work/poster.obcm" --bbox 1.47,42.49,1.58,42.54 --zoom 13.7 --legend --credit --scale-bar -o "$images/poster.png"
