#!/bin/bash
# Every flag that is new since the last release. It runs in a copy of that release's folder.
set -euo pipefail

obc-render village.obcm --legend --theme night --color device --scale 2 --mpp 1
test -s village-legend.png
