#!/bin/sh
# Prints a file's bytes for a C initialiser. Strings that long are not portable C.
set -eu
od -An -v -tu1 "$1" | sed 's/[0-9][0-9]*/&,/g'
