"""Wall time and peak memory of whole commands, each beside its peer, on PoCL.

Usage: whole_process.py KILN PLAIN_SQUARE
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TEXTBOOK = """kernel void square(global float *input, global float *output, const unsigned int count)
{ int i = get_global_id(0); if (i < count) output[i] = input[i] * input[i]; }"""


def own_peak_kib(pid):
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0])
    except (OSError, IndexError):
        return 0


def peak_mib(command):
    """The peaks of the process and of its children, added up."""
    peaks = {}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            for pid in [process.pid, *children]:
                peaks[pid] = max(peaks.get(pid, 0), own_peak_kib(pid))
            time.sleep(0.005)
    return sum(peaks.values()) / 1024


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def compare(commands, repeats):
    """The commands take turns, so that a busy moment hits them alike."""
    for command in commands.values():
        seconds(command)  # warms the driver's cache
    rounds = [{name: seconds(command) for name, command in commands.items()} for _ in range(repeats)]
    for name, command in commands.items():
        times = [each[name] for each in rounds]
        print(f"{name:<44} {statistics.median(times):6.3f} s ({min(times):.3f} to {max(times):.3f})"
              f" {peak_mib(command):6.0f} MiB", flush=True)


def main(kiln, plain_square):
    os.environ["OCL_ICD_VENDORS"] = "libpocl.so.2"
    with tempfile.NamedTemporaryFile("w", suffix=".cl") as textbook:
        print(TEXTBOOK, file=textbook, flush=True)
        compare({
            "kiln: square, 256M, verified": [kiln, *"run square -n 256M -a input=i --every 1000 --repeat 1".split()],
            "kiln: the textbook kernel, 256M, all guessed": [kiln, "run", textbook.name, "-n", "256M"],
            "plain host program, unverified": [plain_square],
        }, 5)
    compare({
        "kiln: vadd, 1M": [kiln, *"run vadd -n 1M --repeat 1".split()],
        "PyOpenCL script": [sys.executable, Path(__file__).with_name("pyopencl_vadd.py")],
    }, 15)


main(*sys.argv[1:])
