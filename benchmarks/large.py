"""Inputs on which other programs run out of memory. Each runs in a process of its own."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import xlkappa
from benchmarks.common import coded, duration, print_heading, print_row


def scores(units, coders):
    generator = np.random.default_rng(0)
    return 10 + generator.normal(size=(units, 1)) + generator.normal(size=(units, coders)) / 2


WORK = {
    "Nominal alpha, 100k × 5, 2,000 categories": ("nominal", lambda: coded(100_000, 2000, 5, blanks=0.15)),
    "Nominal alpha, 1M × 5, 2,000 categories": ("nominal", lambda: coded(1_000_000, 2000, 5, blanks=0.15)),
    "Interval alpha, 300,000 distinct scores": ("interval", lambda: scores(100_000, 3)),
    "Interval alpha, 3M distinct scores": ("interval", lambda: scores(1_000_000, 3)),
    "Ratio alpha, 300,000 distinct scores": ("ratio", lambda: scores(100_000, 3)),
}


def measure(title):
    level, make = WORK[title]
    table = make()
    start = time.perf_counter()
    xlkappa.alpha(table, level).confidence_interval()
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    print_heading("Work, with its interval", "Time", "Peak memory")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for title, (seconds, megabytes) in zip(WORK, pool.map(measure, WORK), strict=True):
            print_row(title, duration(seconds), f"{megabytes:.0f} MB")
