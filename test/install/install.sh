#!/bin/bash
# install.sh VERSION
# Installs from the package and from the source archive, and uses each with no checkout at hand.
set -euo pipefail
checkout=$PWD version=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fail() { echo "$*" >&2; exit 1; }

# use PREFIX: as a new user would, in an empty folder.
use() (
    export PATH=$1/bin:/usr/bin:/bin PKG_CONFIG_PATH=$1/lib/pkgconfig
    cd "$(mktemp -d -p "$work")"
    examples=$1/share/doc/obc/examples
    python3 "$checkout/test/cli/links.py" "$1/share/doc/obc"
    osmium cat "$examples/helsinki.osm.pbf" -o region.osm
    obcm-build -q region.osm
    cp "$examples/cams.json" "$examples/ride.gpx" .
    obc-render -q --cam cams.json
    [ -s frames/street.png ] || fail "no frame from $1"
    obc-render -q region.obcm --style "$1/share/obc/styles/default.json"

    flags=()
    eval "flags=($(pkg-config --cflags --libs obc))"
    for example in framebuffer bands own_scene; do
        cc -std=c99 -Wall -Werror "$examples/$example.c" "${flags[@]}" -o $example
        ./$example region.obcm | pnmtopng >$example.png
    done
    cc -std=c11 -Wall -Werror "$examples/plan.c" "${flags[@]}" -o plan
    [[ $(./plan region.obcm 60.168 24.941 60.176 24.951 example.obcr) == *katu*arrive* ]] || fail "plan gave no cues"
    obc-route -q region.obcm --from 60.168,24.941 --to 60.176,24.951 -o - | cmp - example.obcr
    for compiler in g++ clang++; do
        $compiler -std=c++11 -Wall -Wextra -pedantic -Werror "$checkout/test/install/user.cpp" "${flags[@]}" -o user
        ./user region.obcm
    done

    centre=$(obcm-build --info region.obcm --json | python3 -c 'import json, sys
w, s, e, n = (round(side * 1e6) for side in json.load(sys.stdin)["bounds"])
print(f"\"lat\": {(s + n) // 2 / 1e6}, \"lon\": {(w + e) // 2 / 1e6}")')
    echo "{\"defaults\": {$centre}, \"cameras\": [{\"name\": \"framebuffer\", \"color\": \"device\"},
        {\"name\": \"bands\", \"color\": \"mono\", \"size\": [400, 240], \"rider\": true, \"hud\": true}]}" >same.json
    obc-render -q --cam same.json -o same
    obc-diff -q same framebuffer.png
    obc-diff -q same bands.png
    [ "$(./own_scene | ppmhist -noheader | wc -l)" = 7 ] ||
        fail "own_scene lacks one of its five colours, or the two at its letters' edges"
)

use_gpu_library() (
    cd "$(mktemp -d -p "$work")"
    read -ra flags < <(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs obc-gl sdl2)
    for program in "$checkout"/test/promise/*/gl.c; do
        cp "${program%/*}"/*.obcm .
        cc -Wall -Werror "$program" "${flags[@]}" -o promise
        xvfb-run -a ./promise || fail "$program no longer runs"
    done
    cc -Wall -Werror "$1/share/doc/obc/examples/gl_loop.c" "${flags[@]}" -o gl_loop
    [[ $(xvfb-run -a ./gl_loop bay.obcm) == [1-9]*features* ]] || fail "obc-gl drew nothing"
)

check_manuals_and_completion() {
    # shellcheck source=mk/completion.bash
    . "$1/share/bash-completion/completions/obcm-build"
    for program in "$1"/bin/*; do
        page=$(groff -man -ww -Tascii -P-cbou "$1/share/man/man1/${program##*/}.1" 2>&1)
        ! grep troff <<<"$page" || fail "the manual of $program has faults"
        _obc "$program" -- ''
        [ "${#COMPREPLY[@]}" -ge 5 ] || fail "$program completes no options"
        for option in "${COMPREPLY[@]}"; do
            grep -q -- "$option" <<<"$page" || fail "the manual of $program lacks $option"
        done
    done
    _obc obc-route gr --profile
    [ "${COMPREPLY[*]}" = gravel ] || fail "a profile is not completed"
    _obc obcm-build '' --style
    [ "${COMPREPLY[*]}" = "$(basename -s .json styles/*.json | xargs)" ] || fail "a style is not completed"
}

package=$(echo build/obc_"$version"_*.deb)
for needed in libgeos-c1v5 libproj libsdl2 fonts-noto-core; do
    [[ $(dpkg-deb -f "$package" Depends) == *$needed* ]] || fail "the package does not need $needed"
done
dpkg-deb -x "$package" "$work/deb"
for file in man/man1/obc-route.1 bash-completion/completions/obc-route; do
    compgen -G "$work/deb/usr/share/$file*" >/dev/null || fail "the package lacks $file"
done
sed -i "s|=/usr|=$work/deb/usr|" "$work/deb/usr/lib/pkgconfig/obc.pc"
use "$work/deb/usr"
sed -i "s|=/usr|=$work/deb/usr|" "$work/deb/usr/lib/pkgconfig/obc-gl.pc"
use_gpu_library "$work/deb/usr"

prefix="$work/my prefix"
tar -xf "build/obc-$version.tar.gz" -C "$work"
missing=$(git ls-files 2>/dev/null | while read -r file; do [ -e "$work/obc-$version/$file" ] || echo "$file"; done || true)
[ -z "$missing" ] || fail "the archive lacks $missing"
env -u MAKEFLAGS CC=gcc CFLAGS='-O0 -frecord-gcc-switches' LDFLAGS=-Wl,-z,now \
    make -s -j"$(nproc)" -C "$work/obc-$version" V=1 GL=no install DESTDIR="$work/stage" PREFIX="$prefix"
rm -r "$work/obc-$version"
mv "$work/stage$prefix" "$prefix"
grep -q -e '-O0' "$prefix/bin/obc-diff" || fail "CFLAGS were ignored"
[[ $(readelf -d "$prefix/bin/obc-diff") == *BIND_NOW* ]] || fail "LDFLAGS were ignored"
use "$prefix"
check_manuals_and_completion "$prefix"

touch "$prefix/share/obc/styles/mine.json"
make -s uninstall PREFIX="$prefix"
[ "$(find "$prefix" -type f)" = "$prefix/share/obc/styles/mine.json" ] || fail "uninstalling left or took too much"
echo "The package and the archive install, and work."
