"""Times calls against nanobind's own arrays, and files against numpy's. Prints medians."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import with_nanobind as weft

CALLS = 10_000


def compare(
    title: str,
    unit: str,
    ours: Callable[[], object],
    theirs: Callable[[], object],
    before: Callable[[], object] = lambda: None,
    rounds: int = 7,
    scale: float = 1,
) -> None:
    """The two take turns, so that a drift in the machine's speed cancels in each round's ratio."""
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(rounds):
        for action, kept in zip((ours, theirs), times, strict=True):
            before()
            start = time.perf_counter()
            action()
            kept.append((time.perf_counter() - start) * scale)
    mine, other = statistics.median(times[0]), statistics.median(times[1])
    ratio = statistics.median(a / b for a, b in zip(*times, strict=True))
    print(f"{title}: {mine:.3g} against {other:.3g} {unit}, or {ratio:.2f} times")


def call_often(function: Callable[..., float]) -> None:
    a, b, c = np.ones(10), np.ones(10), np.ones(10)
    for _ in range(CALLS):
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
        lambda: call_often(weft.three_views),
        lambda: call_often(weft.three_ndarrays),
        rounds=701,
        scale=1e6 / CALLS,
    )
    with tempfile.TemporaryDirectory() as scratch:
        compare_files(scratch, "1 MiB", 2**17)
        compare_files(scratch, "1 GiB", 2**27)
