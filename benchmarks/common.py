"""Seeded data, a stopwatch and a table printer."""

import time

import numpy as np


def coded(units, categories, coders=2, blanks=0.0, seed=0):
    """Integer codes, or floats with NaN where there are blanks. A coder is right three times in four."""
    generator = np.random.default_rng([units, categories, coders, seed])
    truth, noise = (generator.integers(categories, size=(units, width)) for width in (1, coders))
    table = np.where(generator.random(noise.shape) < 0.75, truth, noise)
    return np.where(generator.random(table.shape) < blanks, np.nan, table) if blanks else table


def best_time(work, budget=1.0):
    """Seconds for the quickest of as many runs as fit in the budget."""
    best, end = float("inf"), time.perf_counter() + budget
    for _ in range(100_000):
        start = time.perf_counter()
        work()
        best = min(best, (now := time.perf_counter()) - start)
        if now > end:
            break
    return best


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.{int(seconds * scale < 10)}f} {unit}"


def print_heading(*cells):
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
