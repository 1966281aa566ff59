#!/bin/sh
# Runs a sanitized test, and again if it fails. A cold PoCL build leaks inside LLVM, and suppressing
# that would also hide OpenCL objects that Kiln forgot; so a first run may only fill PoCL's cache.
set -eu
"$@" >/dev/null 2>&1 || exec "$@"
