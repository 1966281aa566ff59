#!/bin/sh
# Runs a sanitized test twice. A cold PoCL build leaks inside LLVM, and suppressing that would also
# hide OpenCL objects that Kiln forgot; so the first run only fills PoCL's cache.
set -eu
ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 "$@" >/dev/null 2>&1 || true
exec "$@"
