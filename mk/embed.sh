#!/bin/sh
# embed.sh PREFIX FILE...
# Prints C source for PREFIX_NAMES, the files' names without any .json, and PREFIX_TEXTS.
set -eu
prefix=$1
shift

echo "const char *const ${prefix}_NAMES[] = {"
for file; do
    echo "\"$(basename "$file" .json)\","
done
echo '0};'
echo "const char *const ${prefix}_TEXTS[] = {"
for file; do
    sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$file"
    echo ','
done
echo '0};'
