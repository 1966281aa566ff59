"""How long Ctrl+C and a time-out take to end a run. Usage: stopping.py KILN"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

ENDLESS = Path(__file__).parent.parent / "inputs/mistakes/endless.cl"


def start(*words):
    return subprocess.Popen([sys.argv[1], "run", *words], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def seconds_to_end(process, expected_code):
    began = time.perf_counter()
    assert process.wait() == expected_code
    return time.perf_counter() - began


def interrupt(delay, *words):
    process = start(*words)
    time.sleep(delay)
    process.send_signal(signal.SIGINT)
    return seconds_to_end(process, 130)


os.environ["OCL_ICD_VENDORS"] = "libpocl.so.2"
start(ENDLESS, "-n", "64", "--timeout", "1").wait()  # warms the driver's cache
delays = [0.2, 0.5, 0.8, 1.1, 1.4]
print(f"Ctrl+C in an endless kernel: {max(interrupt(d, ENDLESS, '-n', '64') for d in delays):.3f} s at worst")
print(f"Ctrl+C in a 256M run: {max(interrupt(d, 'square', '-n', '256M', '--repeat', '99') for d in delays):.3f} s at worst")
print(f"--timeout 1, the whole command: {seconds_to_end(start(ENDLESS, '-n', '64', '--timeout', '1'), 4):.3f} s")
