#!/bin/sh
# Usage: llvm-version.sh COMPILER...
# Prints the major version of the LLVM that Oclgrind's library is linked with.
set -eu
objdump -p "$("$@" -print-file-name=liboclgrind.so)" | sed -n 's/.*NEEDED *libLLVM[-.so]*\([0-9]*\).*/\1/p'
