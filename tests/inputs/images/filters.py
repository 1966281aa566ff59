"""References for filters.cl."""

import numpy as np


def inputs(n, seed):
    return {"src": np.random.default_rng(seed).integers(0, 256, ((3 * n + 3) // 4, n), np.uint8)}


def mean(src):
    padded = np.pad(src.astype(float), [(1, 0), (1, 0)] + [(0, 0)] * (src.ndim - 2), "edge")
    return (padded[1:, 1:] + padded[1:, :-1] + padded[:-1, 1:]) / 3


def reference(src):
    return np.rint(mean(src)).astype(src.dtype)


def fractions(src):
    return mean(src) / 255


def real_levels(src):
    return np.rint(mean(src))


def halve(src):
    return src[::2, ::2]


def invert(src):
    print(src.shape, src.dtype)
    return np.iinfo(src.dtype).max - src


def weights(n, seed):
    return {"table": np.random.default_rng(seed).integers(-8, 8, (n, 4)).astype(np.float16)}


def gather(table):
    return table.reshape(-1, 4).astype(np.float32) @ np.float32([1, 2, 3, 4])
