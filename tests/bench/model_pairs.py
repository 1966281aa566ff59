"""Does the profile's model name the faster of two kernels that differ in one effect?

Usage: model_pairs.py KILN times > times.json    on a machine with a GPU
       model_pairs.py KILN table times.json      on one with Oclgrind
"""

import json
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).with_suffix(".cl")


def own(kernel, items="16Mi", counts=("16Mi", "16Mi"), local=256, **arguments):
    words = [str(SOURCE), "-k", kernel, "--global", items, "--local", str(local), "-a", "in=1"]
    words += ["--count", f"in={counts[0]}", "--count", f"out={counts[1]}"]
    for name, value in arguments.items():
        words += ["-D", f"{name}={value}"] if name.isupper() else ["-a", f"{name}={value}"]
    return words


def looped(kernel, **arguments):
    return own(kernel, "1Mi", ("1Mi", "1Mi"), **arguments)


def sample(name, variant, size):
    return [name, "--variant", variant, "-n", str(size)]


def varying(make, name, first, second, *words, **rest):
    return make(*words, **rest, **{name: first}), make(*words, **rest, **{name: second})


PAIRS = [
    ("Read with a stride of 1, or 2", *varying(own, "by", 1, 2, "stride", counts=("32Mi", "16Mi"))),
    ("Read with a stride of 2, or 8", *varying(own, "by", 2, 8, "stride", "8Mi", ("64Mi", "8Mi"))),
    ("Read with a stride of 8, or 32", *varying(own, "by", 8, 32, "stride", "4Mi", ("128Mi", "4Mi"))),
    ("Write with a stride of 1, or 4", *varying(own, "by", 1, 4, "scatter", counts=("16Mi", "64Mi"))),
    ("Read one element, or all", *varying(own, "by", 0, 1, "stride")),
    ("Copy aligned, or one off", *varying(own, "by", 0, 1, "shifted", counts=("17Mi", "17Mi"))),
    ("Read in order, or scattered", *varying(own, "by", 1, 40503, "gather")),
    ("Sum 64 by the range's stride, or in a run", *varying(own, "own", 0, 1, "chunks", "1Mi", ("64Mi", "1Mi"), each=64)),
    ("Sum 4 by the range's stride, or in a run", *varying(own, "own", 0, 1, "chunks", counts=("64Mi", "16Mi"), each=4)),
    ("A field from its own array, or from records", *varying(own, "packed", 0, 1, "field", "8Mi", ("64Mi", "8Mi"))),
    ("Copy words, or bytes", own("copy_words"), own("copy_bytes", "64Mi", ("64Mi", "64Mi"))),
    ("Copy a float4, or four floats", own("one_vector"), own("four_floats", counts=("64Mi", "64Mi"))),
    ("Transpose tiled, or naive", sample("transpose", "tiled", 4096), sample("transpose", "naive", 4096)),
    ("Transpose padded, or tiled", sample("transpose", "padded", 4096), sample("transpose", "tiled", 4096)),
    ("Banks: stride 1, or 2", *varying(looped, "by", 1, 2, "banks", rounds=256)),
    ("Banks: stride 2, or 8", *varying(looped, "by", 2, 8, "banks", rounds=256)),
    ("Banks: stride 33, or 32", *varying(looped, "by", 33, 32, "banks", rounds=256)),
    ("Banks: a broadcast, or stride 16", *varying(looped, "by", 0, 16, "banks", rounds=256)),
    ("Banks, float4: stride 1, or 4", *varying(looped, "by", 1, 4, "wide_banks", rounds=128)),
    ("Constant memory: 1 address, or 32", *varying(own, "spread", 1, 32, "table", "1Mi", ("512", "1Mi"), rounds=128)),
    ("Four ways by warp, or by lane", *varying(looped, "width", 32, 1, "branches", rounds=256)),
    ("Four ways by warp, or by half-warp", *varying(looped, "width", 32, 16, "branches", rounds=256)),
    ("Long loops together, or spread", *varying(looped, "width", 32, 1, "long_tails", rounds=1024)),
    ("Work-groups of 64, or 8", *varying(looped, "local", 64, 8, "branches", width=64, rounds=256)),
    ("Atomics on 1,024 addresses, or 1", *varying(looped, "bins", 1024, 1, "count")),
    ("Atomics on 1,024 addresses, or 32", *varying(looped, "bins", 1024, 32, "count")),
    ("Local atomics on 32 addresses, or 2", *varying(looped, "bins", 32, 2, "count_locally", rounds=64)),
    ("A barrier every 16 steps, or every step", *varying(looped, "every", 16, 1, "waiting", rounds=256)),
    ("A tree: packed, or scattered lanes", *varying(own, "FORM", 2, 0, "tree")),
    ("A tree: packed, or far-apart elements", *varying(own, "FORM", 2, 1, "tree")),
    ("Matmul tiled, or naive", sample("matmul", "tiled", 1024), sample("matmul", "naive", 1024)),
    ("Matmul blocked, or tiled", sample("matmul", "blocked", 1024), sample("matmul", "tiled", 1024)),
]


def result(kiln, *words):
    (only,) = json.loads(subprocess.run([kiln, *words, "--json"], stdout=subprocess.PIPE, check=True).stdout)["results"]
    return only


def measure(kiln):
    runs = {title: [result(kiln, "run", *words, "-d", "gpu", "--repeat", "9") for words in pair] for title, *pair in PAIRS}
    times = {title: [run["time_ns"]["kernel"] for run in pair] for title, pair in runs.items()}
    print(json.dumps({"device": runs[PAIRS[0][0]][0]["device"]["name"], "times": times}))


def tabulate(kiln, measured):
    print("| Pair | Measured | Model | |\n|---|---:|---:|---|")
    verdicts = []
    for title, *pair in PAIRS:
        first, second = measured["times"][title]
        costs = [result(kiln, "profile", *words)["profile"]["totals"]["cost"] for words in pair]
        real, modelled = second / first, costs[1] / costs[0]
        names_it = modelled > 1.01 if real > 1 else modelled < 0.99
        verdicts.append("under 20%" if max(real, 1 / real) < 1.2 else "right" if names_it else "**missed**")
        print(f"| {title} | {real:.2f} | {modelled:.2f} | {verdicts[-1]} |", flush=True)
    print(f"\nOn {measured['device']}: right in {verdicts.count('right')} of {len(verdicts) - verdicts.count('under 20%')}.")


if __name__ == "__main__":
    if sys.argv[2] == "times":
        measure(sys.argv[1])
    else:
        tabulate(sys.argv[1], json.loads(Path(sys.argv[3]).read_text()))
