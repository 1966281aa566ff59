"""How long a profile and a trace take as whole commands, and the memory of their largest process.

Usage: inside.py KILN
"""

import os
import statistics
import subprocess
import sys
import time

ENDLESS = ["--code", """kernel void k(global int *a) {
    for (int i = get_global_id(0); i >= 0; i = (i * 5 + 1) & 0xFFFFF) a[i] += i; }""", "-n", "1Mi", "-a", "a=0", "--local", "256"]
TRANSPOSE = ["transpose", "--variant", "naive", "-n", "4096"]
MATMUL = ["matmul", "--variant", "tiled", "-n", "512"]
CASES = [
    ("profile, transpose at 4096", ["profile", *TRANSPOSE]),
    ("profile, tiled matmul at 512", ["profile", *MATMUL]),
    ("trace, transpose at 4096", ["trace", *TRANSPOSE, "--element", "out=10000000"]),
    ("trace, tiled matmul at 512", ["trace", *MATMUL, "--element", "c=100000"]),
    ("profile, endless", ["profile", *ENDLESS]),
    ("trace, endless", ["trace", *ENDLESS, "--item", "5"]),
]


def once(command):
    start = time.perf_counter()
    process = subprocess.Popen([*command, "--json"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / 1024


for title, words in CASES:
    seconds, memory = zip(*(once([sys.argv[1], *words]) for _ in range(3)))
    print(f"{title:30} {statistics.median(seconds):5.2f} s (at worst {max(seconds):.2f}) {max(memory):6.0f} MiB", flush=True)
