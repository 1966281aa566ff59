"""`kiln peak` beside clpeak on one device, and the tuned samples beside that peak."""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time

# Kiln's figure, then clpeak's section and the lines in it of which the best counts.
RATES = {
    "gb_per_s": ("Global memory bandwidth", r"float\d*"),
    "gflop_per_s": ("Single-precision compute", r"float\d*"),
    "double_gflop_per_s": ("Double-precision compute", r"double\d*"),
    "upload_gb_per_s": ("Transfer bandwidth", r"enqueueWriteBuffer( non-blocking)?"),
    "download_gb_per_s": ("Transfer bandwidth", r"enqueueReadBuffer( non-blocking)?"),
}
CLPEAK_TESTS = "--global-bandwidth --compute-sp --compute-dp --transfer-bandwidth --kernel-latency"
STREAMING = ["square", "saxpy", "vadd", "sum", "dot"]


def timed(*command):
    start = time.perf_counter()
    text = subprocess.check_output(command, text=True)
    return text, time.perf_counter() - start


def ask_kiln(options, *words):
    text, seconds = timed(options.kiln, *words, "--json")
    return json.loads(text), seconds


def run_clpeak(options, device):
    platform, index = device["id"].split(":")
    text, seconds = timed(options.clpeak, "-p", platform, "-d", index, "--use-event-timer", *CLPEAK_TESTS.split())
    assert device["name"] in text, text
    return text, seconds


def best_of_clpeak(text, section, lines):
    block = text.partition(section)[2].partition("\n\n")[0]
    found = [float(match["rate"]) for match in re.finditer(rf"^ *{lines} *: (?P<rate>[\d.]+)", block, re.MULTILINE)]
    return max(found, default=None)


def compare_with_clpeak(options, peak):
    text, seconds = run_clpeak(options, peak["device"])
    print(f"clpeak took {seconds:.1f} s\n\n{'':<26}{'kiln':>10}{'clpeak':>10}{'ratio':>8}")
    for name, (section, lines) in RATES.items():
        theirs = best_of_clpeak(text, section, lines)
        if peak[name] and theirs:
            print(f"{name:<26}{peak[name]:10.1f}{theirs:10.1f}{peak[name] / theirs:8.3f}")
    for name in [name for name in peak if name.endswith("_gb_per_s") and name not in RATES]:
        print(f"{name:<26}{peak[name]:10.1f}")
    latency = re.search(r"Kernel launch latency : ([\d.]+)", text)[1]
    print(f"Launch: {peak['launch_ns'] / 1000:.1f} µs until it is known to have ended;"
          f" clpeak, {latency} µs until it starts\n", flush=True)


def compare_with_samples(options, device):
    on_cpu = device["type"] == "cpu"
    sizes = dict.fromkeys(STREAMING, "64Mi" if on_cpu else "256Mi") | {"matmul": "1024" if on_cpu else "4096"}
    for sample in ask_kiln(options, "list")[0]["samples"]:
        if sample["name"] in sizes:
            words = ["run", sample["name"], "-n", sizes[sample["name"]], "-d", device["id"], "--repeat", "5"]
            (result,) = ask_kiln(options, *words)[0]["results"]
            share, times = result["peak"]["share"], result["time_ns"]
            print(f"{sample['name']:<8} {share:5.3f} of the peak's {result['peak']['bound']};"
                  f" its fastest launch, {share * times['kernel'] / times['kernel_min']:5.3f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kiln", default="kiln", metavar="PATH")
    parser.add_argument("--clpeak", default="clpeak", metavar="PATH")
    parser.add_argument("--device", help="as kiln takes it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache  # leaves the user's peaks alone, and empties the drivers' caches
        os.environ["CUDA_CACHE_PATH"] = cache
        for caches in ["cold", "warm"]:
            document, seconds = ask_kiln(options, "peak", *(["-d", options.device] if options.device else []))
            (peak,) = document["peaks"]
            print(f"kiln peak took {seconds:.1f} s on {peak['device']['name']}, with the driver's cache {caches}")
        compare_with_clpeak(options, peak)
        compare_with_samples(options, peak["device"])


main()
