"""Times calls against nanobind's own arrays, and files against numpy's. Prints medians."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import with_nanobind as weft

ROUNDS = 7


def compare(
    title: str,
    unit: str,
    ours: Callable[[], object],
    theirs: Callable[[], object],
    before: Callable[[], object] = lambda: None,
) -> None:
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(ROUNDS):
        for action, kept in zip((ours, theirs), times, strict=True):
            before()
            start = time.perf_counter()
            action()
            kept.append(time.perf_counter() - start)
    mine, other = statistics.median(times[0]), statistics.median(times[1])
    print(f"{title}: {mine:.3g} against {other:.3g} {unit}, or {mine / other:.2f} times")


def call_a_million(function: Callable[..., float]) -> None:
    a, b, c = np.ones(10), np.ones(10), np.ones(10)
    for _ in range(1_000_000):
        function(a, b, c)


def compare_files(folder: str, title: str, count: int) -> None:
    values = np.arange(count, dtype="f8")
    path = str(Path(folder, "values.npy"))
    saves = (lambda: weft.save(path, values), lambda: np.save(path, values))
    compare(f"Saving {title}", "s", *saves, before=lambda: Path(path).unlink(missing_ok=True))
    compare(f"Loading {title}", "s", lambda: weft.load_float64_1(path), lambda: np.load(path))
    compare(f"Replacing {title}", "s", *saves)


if __name__ == "__main__":
    compare(
        "A call with three arrays",
        "µs",
        lambda: call_a_million(weft.three_views),
        lambda: call_a_million(weft.three_ndarrays),
    )
    with tempfile.TemporaryDirectory() as scratch:
        compare_files(scratch, "1 MiB", 2**17)
        compare_files(scratch, "1 GiB", 2**27)
