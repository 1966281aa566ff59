import numpy as np


def inputs(n):
    return {"src": np.arange(2 * n, dtype=np.uint8).reshape(2, n)}


def negative(src):
    return 255 - src
