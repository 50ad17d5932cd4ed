"""The chart of Weft's time over Kokkos'."""

import math
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from measuring import PEER, Case
from ratios import against_peer

# Labels stay text, and are never read as formulae. The same figures give the same file.
STYLE = {"svg.fonttype": "none", "svg.hashsalt": "weft", "text.parse_math": False, "font.size": 8}


def draw(cases: list[Case], path: Path) -> None:
    """A bar for each case's median, and a line for its range."""
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(8, 0.9 + 0.16 * len(cases)), layout="constrained")
        axes = figure.subplots()
        extremes = [0.5, 2.0]
        for row, case in enumerate(cases):
            found = against_peer(case)
            if not found:
                for side, failure in case.failures.items():
                    where = "Kokkos" if side == PEER else "Weft"
                    axes.text(1, row, f"{where}: {failure} ", ha="right", va="center")
                    break
                continue
            colour = "#6baed6" if found.median <= 1 else "#fd8d3c"
            axes.barh(row, found.median - 1, left=1, color=colour)
            extremes += found.bounds or [found.median]
            if found.bounds:
                axes.hlines(row, *found.bounds, color="black", linewidth=1)

        powers = range(
            math.floor(math.log2(min(extremes))), math.ceil(math.log2(max(extremes))) + 1
        )
        axes.set_xscale("log", base=2)
        axes.set_xticks(
            [2.0**p for p in powers], [f"1/{2**-p}" if p < 0 else 2**p for p in powers]
        )
        axes.set_yticks(range(len(cases)), [case.name for case in cases])
        axes.set(xlim=(2.0 ** powers[0], 2.0 ** powers[-1]), ylim=(len(cases), -1), axisbelow=True)
        axes.set_title("Weft's time over Kokkos'")
        axes.tick_params(top=True, labeltop=True, left=False)
        axes.grid(axis="x", color="#dddddd")
        axes.axvline(1, color="black", linewidth=0.8)
        figure.savefig(path, metadata={"Date": None, "Creator": None})
