"""Each tuned sample beside whichever peers are present. Usage: peers.py MODULE [SAMPLE...]

Everyone gets the same random data, already on their device, and their first result is checked
against NumPy. They then take turns; a turn is a batch of calls and a wait, by the host's clock.
KILN_DEVICE chooses the device."""
import collections
import itertools
import statistics
import sys
import time

import numpy as np

import contenders

ROUNDS = 9
TURN_SECONDS = 0.03

# `work` is bytes or FLOPs; the last of `arrays` is the output; `error` is what rounding may add.
Case = collections.namedtuple("Case", "sample arrays work unit expected error")
random = np.random.default_rng(1)


def floats(*shape):
    return random.random(shape, np.float32) * 2 - 1


def saxpy(n):
    x, y = floats(n), floats(n)
    return Case("saxpy", (x, y), 12 * n, "GB/s", y + np.float32(2.5) * x, 1e-6)


def total(n):
    x = floats(n)
    return Case("sum", (x, floats(1)), 4 * n, "GB/s", x.sum(dtype=np.float64), 1e-4 * n ** 0.5)


def dot(n):
    x, y = floats(n), floats(n)
    return Case("dot", (x, y, floats(1)), 8 * n, "GB/s", (x * y).sum(dtype=np.float64), 1e-4 * n ** 0.5)


def scan(n):
    x = random.integers(0, 8, n, np.uint32)
    return Case("scan", (x, np.ones_like(x)), 8 * n, "GB/s", x.cumsum(dtype=np.uint32), 0)


def histogram(n):
    data = random.integers(0, 256, 4 * n, np.uint8)
    expected = sum(np.bincount(piece, minlength=256) for piece in data.reshape(256, -1))
    return Case("histogram", (data, np.ones(256, np.uint32)), 4 * n, "GB/s", expected, 0)


def transpose(n):
    a = floats(round(n ** 0.5), round(n ** 0.5))
    expected = np.empty_like(a)
    for top, left in itertools.product(range(0, len(a), 128), repeat=2):  # far quicker than a.T.copy()
        expected[left:left + 128, top:top + 128] = a[top:top + 128, left:left + 128].T
    return Case("transpose", (a, np.ones_like(a)), 8 * n, "GB/s", expected, 0)


def matmul(side):
    a, b = floats(side, side), floats(side, side)
    return Case("matmul", (a, b, np.ones_like(a)), 2 * side ** 3, "GFLOP/s",
                a.astype(np.float64) @ b.astype(np.float64), 2e-7 * side)


def turn(job, calls):
    start = time.perf_counter()
    for _ in range(calls):
        job.launch()
    job.wait()
    return (time.perf_counter() - start) / calls


def race(case, jobs, pause):
    """Each job's median speed."""
    calls = {}
    for name, job in jobs.items():
        turn(job, 1)
        output = job.output()
        right = (np.abs(output - case.expected) <= case.error) if case.error else output == case.expected
        assert right.all(), f"{name}'s {case.sample} is wrong"
        calls[name] = max(1, round(TURN_SECONDS / turn(job, 1)))
    times = collections.defaultdict(list)
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            time.sleep(pause)
            times[name].append(turn(job, calls[name]))
    return {name: case.work / statistics.median(each) / 1e9 for name, each in times.items()}


def find_peers(kiln):
    makers = [lambda: contenders.CLBlast(kiln)]
    makers += [contenders.PyTorch] if kiln.on_gpu else [contenders.OpenBLAS, lambda: contenders.HostLoop(kiln)]
    for make in makers:
        try:
            yield make()
        except (OSError, ImportError) as absence:
            print(f"Skipped a peer: {absence}")


def main(module, *samples):
    kiln = contenders.Kiln(module)
    peers = list(find_peers(kiln))
    n, side = (2 ** 28, 4096) if kiln.on_gpu else (2 ** 26, 1024)
    print(f"{kiln.device}: medians of {ROUNDS} turns. In brackets, Kiln's speed over the peer's.")
    for sample, make, size in (("saxpy", saxpy, n), ("sum", total, n), ("dot", dot, n), ("scan", scan, n),
                               ("histogram", histogram, n), ("transpose", transpose, n),
                               ("matmul", matmul, side), ("matmul", matmul, side - 1)):
        if samples and sample not in samples:
            continue
        case = make(size)
        jobs = {kiln.name: kiln.routine(sample, case.arrays)}
        jobs.update((peer.name, getattr(peer, sample)(*case.arrays)) for peer in peers if hasattr(peer, sample))
        # On a CPU, OpenBLAS's threads spin for a while after a call, and would slow the next turn.
        speeds = race(case, jobs, 0 if kiln.on_gpu else 0.15)
        ours = speeds.pop(kiln.name)
        others = "".join(f"   {name} {speed:,.1f} ({ours / speed:.3f}×)" for name, speed in speeds.items())
        print(f"{sample:9} {len(case.arrays[0]):>13,} {ours:9,.1f} {case.unit:7}{others}", flush=True)
        kiln.release()


if __name__ == "__main__":
    main(*sys.argv[1:])
