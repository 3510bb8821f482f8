#!/bin/sh
# packages.sh install|require PACKAGE:SIGN...
# Finds the packages that are missing, and installs them or only names them.
set -eu

is_present() {
    case $2 in
    .) ! command -v dpkg-query || dpkg-query -W -f '${Status}' "$1" | grep 'ok installed' ;;
    *!) command -v "${2%!}" ;;
    *.h) echo "#include <$2>" | ${CC:-cc} -E - ;;
    *) pkg-config --exists "$2" ;;
    esac >/dev/null 2>&1
}

action=$1
shift
missing=
for entry; do
    is_present "${entry%%:*}" "${entry#*:}" || missing="$missing ${entry%%:*}"
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Missing, by their Debian names:$missing" >&2
    echo "There is no apt-get here; install their equivalents, and try again." >&2
    exit 1
fi
if [ "$action" = require ]; then
    echo "Missing packages:$missing" >&2
    echo "Install them with 'make deps', or with apt-get." >&2
    exit 1
fi

sudo=
if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo here. As root, run: apt-get install$missing" >&2
        exit 1
    fi
    sudo=sudo
fi
echo "Installing${sudo:+ with sudo}:$missing" >&2
update() {
    # One unreachable repository fails the update, though the others may have all that is needed.
    $sudo apt-get update -qq || echo "Could not update every package list; trying anyway." >&2
}
update

# Debian 12 has OpenCPN only in its backports. They come from the mirror that is in use already, and
# apt takes nothing from them that the release itself has.
case $missing in *opencpn*)
    if ! apt-cache show opencpn 2>/dev/null | grep -q .; then
        # shellcheck disable=SC2016 # these are apt's own variables
        apt-get indextargets --format 'deb $(REPO_URI) $(CODENAME)-backports main' 'Label: Debian' |
            grep -v -e -updates | sed -n 1p | $sudo tee /etc/apt/sources.list.d/obc-backports.list >&2
        update
    fi
    ;;
esac
# shellcheck disable=SC2086 # one word for each package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
