#!/bin/sh
# Prints the C source of the built-in styles, from their files.
set -eu

echo '#include "host/style/builtin.h"'
echo 'const char *const BUILTIN_STYLE_NAMES[] = {'
for file; do
    echo "\"$(basename "$file" .json)\","
done
echo '0};'
echo 'const char *const BUILTIN_STYLE_TEXTS[] = {'
for file; do
    sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$file"
    echo ','
done
echo '0};'
