"""A random graph, and the levels of a breadth-first search from its first node."""

import collections

import numpy as np


def inputs(n, seed):
    random = np.random.default_rng(seed)
    first = np.concatenate([[0], np.cumsum(random.integers(1, 4, n))])
    return {"first": first, "edges": random.integers(0, n, first[-1]), "level": np.where(np.arange(n) == 0, 0, -1)}


def reference(first, edges, level):
    waiting = collections.deque([0])
    while waiting:
        node = waiting.popleft()
        for other in edges[first[node]:first[node + 1]]:
            if level[other] < 0:
                level[other] = level[node] + 1
                waiting.append(other)
    return {"level": level}
