"""What the benchmarks share: timing some work, running a command, and printing a row."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from statistics import median

Work = Callable[[], object]


def show(name: str, value: str, goal: object = "") -> None:
    print(f"{name:<62}{value:>30}  {goal}", flush=True)


def elapsed_ms(work: Work, clock: Callable[[], float] = time.perf_counter) -> float:
    began = clock()
    work()
    return 1000 * (clock() - began)


def timed(name: str, work: Work, goal: object = "", repeats: int = 1) -> None:
    show(name, f"{median(elapsed_ms(work) for _ in range(repeats)):,.1f} ms", goal)


def spread(name: str, times_ms: Iterable[float], goal: object = "") -> None:
    ordered: Sequence[float] = sorted(times_ms)
    show(name, f"median {median(ordered):.2f}, p99 {ordered[len(ordered) * 99 // 100]:.2f} ms", goal)


def command(*words: object, stdin: str = "") -> Work:
    whole = [sys.executable, "-m", "eyesup", *map(str, words)]
    return lambda: subprocess.run(whole, input=stdin.encode(), capture_output=True, check=True)
