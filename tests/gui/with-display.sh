#!/bin/sh
# Runs a command on a display of its own, whether or not there is a real one.
exec xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24 -nolisten tcp" "$@"
