"""What kiln capture costs: for each launch, for an FFmpeg run, and for saving. On PoCL unless OCL_ICD_VENDORS is set.

Usage: capture.py KILN HOST
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FFMPEG = ("ffmpeg -v error -init_hw_device opencl=o:0.0 -filter_hw_device o -f lavfi -i testsrc2=s=1280x720:d=6 "
          "-vf format=yuv420p,hwupload,unsharp_opencl,hwdownload,format=yuv420p -f null -").split()


def run(command, **env):
    """Its output, and its wall time."""
    shutil.rmtree("capture", ignore_errors=True)
    start = time.perf_counter()
    done = subprocess.run(command, env={**os.environ, **env}, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout, time.perf_counter() - start


def in_turns(repeats, *measures):
    rounds = [[measure() for measure in measures] for _ in range(repeats + 1)][1:]  # the first warms the caches
    return [statistics.median(each) for each in zip(*rounds)]


def launches(capture, host):
    def per_launch(prefix):
        return float(run([*prefix, host, "many"], LAUNCHES="100000")[0].split()[0]) * 10

    alone, watched = in_turns(7, lambda: per_launch([]), lambda: per_launch(capture))
    print(f"a launch: {alone:.2f} µs alone, {watched:.2f} µs captured: {watched - alone:+.2f} µs (target 3)")
    for count in "200000", "1000000":
        alone, watched = (run([*prefix, host, "many"], LAUNCHES=count)[0].split()[2] for prefix in ([], capture))
        print(f"peak memory after {count} launches: {alone} KiB alone, {watched} KiB captured")


def ffmpeg(capture):
    def until_it_ends():
        run([*capture, *FFMPEG])
        return json.loads(Path("capture/capture.json").read_text())["wall_ns"] / 1e9

    alone, watched, captured, whole = in_turns(5, lambda: run(FFMPEG)[1], lambda: run([*capture, "--disk-limit", "0", *FFMPEG])[1],
                                               until_it_ends, lambda: run([*capture, *FFMPEG])[1])
    print(f"FFmpeg: {alone:.2f} s alone; watched {watched / alone - 1:+.1%} (target 5%); "
          f"saved {captured / alone - 1:+.1%} until it ends, and {whole / alone - 1:+.1%} with the replay")


def saving(capture, host):
    def copy():
        shutil.move("capture", "kept")
        seconds = run(["cp", "-r", "--reflink=never", "kept", "copy"])[1]
        shutil.rmtree("kept"), shutil.rmtree("copy")
        return seconds

    items = str(128 << 20)
    alone, captured, copied = in_turns(5, lambda: run([host, "many"], ITEMS=items)[1],
                                       lambda: run([*capture, host, "many"], ITEMS=items)[1], copy)
    print(f"saving 1 GiB: {captured - alone:.2f} s; cp: {copied:.2f} s; {copied / (captured - alone):.2f}× its speed (target 0.5)")


def main(kiln, host):
    os.environ.setdefault("OCL_ICD_VENDORS", "libpocl.so.2")
    capture, host = [os.path.abspath(kiln), "capture", "--json"], os.path.abspath(host)
    with tempfile.TemporaryDirectory(dir=".") as folder:
        os.chdir(folder)
        launches(capture, host)
        saving(capture, host)
        if shutil.which("ffmpeg"):
            ffmpeg(capture)
        else:
            print("FFmpeg is not installed.")
        os.chdir("..")


main(*sys.argv[1:])
