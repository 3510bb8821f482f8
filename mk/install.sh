#!/bin/sh
# install.sh install|uninstall PROGRAMS VERSION [FLAG_FOR_USERS]
# Installing and uninstalling share one list of files. The folders come from the environment.
set -eu
action=$1 programs=$2 version=$3 flag=${4:-}

# put MODE PATH COMMAND...
# Installs what the command prints as the file PATH, or removes that file when uninstalling.
put() {
    mode=$1 path=$DESTDIR$2
    shift 2
    if [ "$action" = install ]; then
        "$@" >"$scratch"
        install -D -m "$mode" "$scratch" "$path"
    else
        rm -f "$path"
    fi
}

put_all() {
    folder=$1
    shift
    for file; do
        put 644 "$folder/${file##*/}" cat "$file"
    done
}

manual() {
    help=$("$programs/$1" --help)
    printf '%s\n' "$help" | awk -v program="$1" -v version="$version" -f mk/man.awk
}

# package_config NAME DESCRIPTION LIBRARIES REQUIRED_MODULES
package_config() {
    printf '%s\n' "prefix=$PREFIX" "libdir=$LIBDIR" "includedir=$INCLUDEDIR" | sed 's/[ #]/\\&/g'
    cat <<END

Name: $1
Description: $2
Requires: $4
Version: $version
Cflags: -I\${includedir} $flag
Libs: -L\${libdir} $3
END
}

scratch=$(mktemp)
trap 'rm -f "$scratch"' EXIT

for program in obcm-build obc-render obc-route obc-diff obc-view obc-sim; do
    [ "$action" = uninstall ] || [ -e "$programs/$program" ] || continue
    put 755 "$BINDIR/$program" cat "$programs/$program"
    put 644 "$MANDIR/man1/$program.1" manual "$program"
    put 644 "$DATADIR/bash-completion/completions/$program" cat mk/completion.bash
done
put 644 "$LIBDIR/libobc.a" cat "$programs/libobc.a"
put 644 "$LIBDIR/pkgconfig/obc.pc" package_config obc 'Draws maps in fixed memory' -lobc ''
if [ "$action" = uninstall ] || [ -e "$programs/libobc-gl.a" ]; then
    put 644 "$LIBDIR/libobc-gl.a" cat "$programs/libobc-gl.a"
    put 644 "$LIBDIR/pkgconfig/obc-gl.pc" package_config obc-gl 'Draws maps and charts with OpenGL' \
        '-lobc-gl -lobc -lbz2 -lm -pthread' "${GL_REQUIRES:-}"
fi
put_all "$INCLUDEDIR" include/obc.h
put_all "$INCLUDEDIR/obc" include/obc/*.h
put_all "$DATADIR/obc/styles" styles/*.json
put_all "$DATADIR/obc/profiles" profiles/*.json
put_all "$DATADIR/obc/schemas" schemas/*.json
put_all "$DATADIR/obc/workflow" workflow/Snakefile
put_all "$DATADIR/obc/workflow/slurm" workflow/slurm/config.yaml
put 755 "$DATADIR/obc/workflow/slurm/status.sh" cat workflow/slurm/status.sh
put_all "$DATADIR/doc/obc" README.md
put_all "$DATADIR/doc/obc/docs" docs/*.md
put_all "$DATADIR/doc/obc/docs/images" docs/images/*.png
put_all "$DATADIR/doc/obc/test/promise" test/promise/README.md
put_all "$DATADIR/doc/obc/examples" examples/*

if [ "$action" = uninstall ]; then
    for folder in "$INCLUDEDIR/obc" "$DATADIR/obc" "$DATADIR/doc/obc"; do
        [ ! -d "$DESTDIR$folder" ] || find "$DESTDIR$folder" -depth -type d -empty -delete
    done
fi
