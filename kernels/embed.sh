#!/bin/sh
# Prints a file as a C initialiser: its bytes, then a zero. Strings that long are not portable C.
set -eu
od -An -v -tu1 "$1" | sed 's/[0-9][0-9]*/&,/g'
echo 0
