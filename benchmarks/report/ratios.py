"""Ratios of times, taken within each round."""

import math
import statistics
from dataclasses import dataclass

from measuring import KOKKOS_NAMES, PEER, Case

CONFIDENCE = 0.95
TOLERANCE = 1.03  # of Kokkos' time


@dataclass
class Ratio:
    median: float
    bounds: tuple[float, float] | None  # of the true median; fewer than six rounds give none


def outliers_allowed(rounds: int) -> int:
    """How many can be dropped from each end, with the rest still bounding the median. Or -1."""
    dropped, ways_to_miss = -1, 0
    for below in range(rounds // 2):
        ways_to_miss += 2 * math.comb(rounds, below)
        if ways_to_miss / 2**rounds <= 1 - CONFIDENCE:
            dropped = below
    return dropped


def ratio(case: Case, side: str, base: str) -> Ratio | None:
    if side not in case.times or base not in case.times:
        return None
    ratios = sorted(a / b for a, b in zip(case.times[side], case.times[base], strict=True))
    dropped = outliers_allowed(len(ratios))
    bounds = (ratios[dropped], ratios[-1 - dropped]) if dropped >= 0 else None
    return Ratio(statistics.median(ratios), bounds)


def geometric_mean(cases: list[Case], side: str, base: str) -> float | None:
    """Of the cases that have both times."""
    medians = [found.median for case in cases if (found := ratio(case, side, base))]
    return statistics.geometric_mean(medians) if medians else None


def against_peer(case: Case) -> Ratio | None:
    return ratio(case, KOKKOS_NAMES, PEER)


def is_surely_slower(case: Case) -> bool:
    found = against_peer(case)
    return found is not None and found.bounds is not None and found.bounds[0] > TOLERANCE
