"""What a Python reference costs beyond its own time, for 64M floats in and out, on PoCL.

Usage: python_reference.py KILN
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KERNEL = "kernel void twice(global const float *x, global float *y) { y[get_global_id(0)] = 2 * x[get_global_id(0)]; }"
FUNCTION = """import time
def reference(x):
    start = time.perf_counter()
    y = 2 * x
    print(time.perf_counter() - start)
    return y
"""


def timed(kiln, status, *words):
    start = time.perf_counter()
    done = subprocess.run([kiln, "run", "--code", KERNEL, "-n", "64Mi", "--repeat", "1", "--json", *words],
                          stdout=subprocess.PIPE, check=True)
    seconds = time.perf_counter() - start
    (result,) = json.loads(done.stdout)["results"]
    assert result["status"] == status, result["message"]
    return seconds, result["notes"]


def one_round(kiln, function):
    without, _ = timed(kiln, "ran")
    whole, notes = timed(kiln, "verified", "--against", function)
    (own,) = (float(note.split()[-1]) for note in notes if "printed" in note)
    return without, whole, own, whole - without - own


def main(kiln):
    os.environ.update(OCL_ICD_VENDORS="libpocl.so.2", KILN_PYTHON=sys.executable)
    with tempfile.TemporaryDirectory() as folder:
        function = Path(folder, "twice.py")
        function.write_text(FUNCTION)
        one_round(kiln, function)  # warms the driver's cache
        rounds = [one_round(kiln, function) for _ in range(7)]
    names = ["with no reference", "with the function", "the function itself", "added (target 1 s)"]
    for name, times in zip(names, zip(*rounds)):
        print(f"{name:<20} {statistics.median(times):6.3f} s ({min(times):.3f} to {max(times):.3f})")


main(*sys.argv[1:])
