#!/bin/sh
# deb.sh FOLDER VERSION
# Packs what was installed in FOLDER/debian/obc, into the folder above.
set -eu
cd "$1"
root=debian/obc
architecture=$(dpkg --print-architecture)
strip --strip-unneeded "$root"/usr/bin/*
strip --strip-debug "$root"/usr/lib/libobc.a
gzip -9n "$root"/usr/share/man/man1/*

# The fonts and the GL drivers are opened at run time, so dpkg-shlibdeps cannot see them.
mkdir "$root/DEBIAN"
echo 'Source: obc' >debian/control
libraries=$(dpkg-shlibdeps -O "$root"/usr/bin/* | sed 's/^shlibs:Depends=//')
[ -n "$libraries" ]

cat >"$root/DEBIAN/control" <<END
Package: obc
Version: $2
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The obc developers}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: $libraries, fonts-noto-core
Suggests: gdal-bin, opencpn-data
Recommends: fonts-noto-cjk, libegl-mesa0, libgl1-mesa-dri
Section: graphics
Priority: optional
Description: maps for bike computers, from OpenStreetMap
 Compiles OpenStreetMap data, GIS files and heights into level-of-detail maps,
 draws them as a small device would, and plans bicycle routes on them. Comes
 with a viewer, a simulator of the device, and static C libraries.
END
chmod -R u+w,go+rX,go-w "$root"
dpkg-deb --root-owner-group -Zxz -z1 --build "$root" "../obc_$2_$architecture.deb" >/dev/null
echo "${1%/*}/obc_$2_$architecture.deb"
