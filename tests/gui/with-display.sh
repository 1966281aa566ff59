#!/bin/bash
# Runs a command on a display of its own, whether or not there is a real one, and with a temporary
# folder that goes however the command ends. Xvfb picks the display, so many can start at once.
set -eu
TMPDIR=$(mktemp -d -t kiln-gui-XXXXXX)
export TMPDIR XAUTHORITY=$TMPDIR/cookies
trap 'jobs -p | xargs -r kill; wait; rm -rf "$TMPDIR"' EXIT

cookie=$(mcookie)
touch "$XAUTHORITY"
xauth add :0 . "$cookie" # the server takes it for any display
mkfifo "$TMPDIR/number"
Xvfb -displayfd 3 -auth "$XAUTHORITY" -screen 0 1280x720x24 -nolisten tcp -nolisten unix -noreset \
    3>"$TMPDIR/number" 2>"$TMPDIR/log" &
if ! read -r number <"$TMPDIR/number"; then
    cat "$TMPDIR/log" >&2
    exit 1
fi
xauth add ":$number" . "$cookie"
DISPLAY=:$number "$@"
