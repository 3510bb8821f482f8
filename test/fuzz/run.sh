#!/bin/sh
# run.sh FOLDER TARGET OPTION...
# Runs one target on its seeds and on what it has found before. A new finding is left in
# FOLDER/TARGET; once it is mended, it belongs in test/fuzz/findings/TARGET.
set -eu
findings=$PWD/test/fuzz/findings/$2
[ -d "$findings" ] || findings=
export FUZZ_TARGET="$2" G_SLICE=always-malloc G_DEBUG=fatal-criticals
cd "$1/$2"
shift 2
mkdir -p corpus
if ../obc-fuzz -timeout=20 -rss_limit_mb=3000 -max_len=40000 -close_fd_mask=3 -print_final_stats=1 "$@" \
    corpus seeds ${findings:+"$findings"} </dev/null >log 2>&1; then
    awk '/cov: / { for (i = 1; i < NF; i++) if ($i == "cov:") edges = $(i + 1) }
         /number_of_executed_units/ { print ENVIRON["FUZZ_TARGET"] ": " $2 " inputs, " edges " edges" }' log
else
    tail -n 60 log
    exit 1
fi
