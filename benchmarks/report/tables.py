"""The report's tables, in Markdown."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass

from measuring import BY_HAND, KOKKOS_NAMES, PEER, PLAIN, WEFT_NAMES, Case
from ratios import TOLERANCE, against_peer, geometric_mean, is_surely_slower, ratio


@dataclass
class Column:
    heading: str
    cell: Callable[[Case], str]
    mean: Callable[[list[Case]], float | None] = lambda _: None
    is_text: bool = False


def figure(value: float) -> str:
    """Three significant digits, or all that are before the point."""
    return (
        f"{value:,.{0 if value >= 99.95 else 1 if value >= 9.995 else 2 if value >= 0.1 else 3}f}"
    )


def size_of(case: Case) -> str:
    last = case.name.rsplit("/", 1)[-1]
    if not last.isdigit():
        return ""
    size = int(last)
    return f"2^{size.bit_length() - 1}" if size >= 2**16 and size.bit_count() == 1 else f"{size:,}"


def time_of(heading: str, side: str) -> Column:
    def cell(case: Case) -> str:
        times = case.times.get(side)
        return figure(statistics.median(times)) if times else case.failures.get(side, "")

    return Column(f"{heading}, µs", cell)


def ratio_of(heading: str, side: str, base: str) -> Column:
    def cell(case: Case) -> str:
        found = ratio(case, side, base)
        return f"{found.median:.2f}" if found else case.failures.get(side, "")

    return Column(heading, cell, lambda cases: geometric_mean(cases, side, base))


def range_of(case: Case) -> str:
    found = against_peer(case)
    return "{:.2f} to {:.2f}".format(*found.bounds) if found and found.bounds else ""


def notes_of(case: Case) -> str:
    return "; ".join(f"{value:.2f} {name}" for name, value in case.notes.items())


def table(cases: list[Case], columns: list[Column], has_mean: bool = False) -> str:
    """Leaves out the columns that are empty."""
    columns = [column for column in columns if any(map(column.cell, cases))]
    rows = [[column.cell(case) for column in columns] for case in cases]
    means = [column.mean(cases) for column in columns[1:]]
    if has_mean and any(means):
        rows.append(["**Geometric mean**", *(f"**{mean:.2f}**" if mean else "" for mean in means)])

    def line(cells: list[str]) -> str:
        return "|" + "".join(
            " " + cell.replace("|", r"\|") + " |" if cell else " |" for cell in cells
        )

    rule = "|" + "".join("---|" if column.is_text else "---:|" for column in columns)
    return "\n".join([line([column.heading for column in columns]), rule, *map(line, rows)])


TITLE = [
    Column("Case", lambda case: case.title or f"`{case.name}`", is_text=True),
    Column("Size", size_of),
]
NOTES = Column("Notes", notes_of, is_text=True)
BESIDE_TWINS = [
    *TITLE,
    time_of("By hand", BY_HAND),
    ratio_of("Weft", KOKKOS_NAMES, BY_HAND),
    ratio_of("Kokkos", PEER, BY_HAND),
]
BY_SPELLING = [
    *TITLE,
    time_of("By hand", BY_HAND),
    time_of("`weft::`", WEFT_NAMES),
    time_of("`Kokkos::` on Weft", KOKKOS_NAMES),
    time_of("Kokkos", PEER),
    NOTES,
]
BESIDE_LIBRARY = [*TITLE, time_of("Direct", BY_HAND), ratio_of("Weft", WEFT_NAMES, BY_HAND)]
FEATURES = [
    *TITLE,
    time_of("Weft", WEFT_NAMES),
    time_of("The alternative", PLAIN),
    ratio_of("Ratio", WEFT_NAMES, PLAIN),
    time_of("By hand", BY_HAND),
    NOTES,
]
BESIDE_PEER = [
    Column("Case", lambda case: f"`{case.name}`", is_text=True),
    time_of("Weft", KOKKOS_NAMES),
    time_of("Kokkos", PEER),
    ratio_of("Ratio", KOKKOS_NAMES, PEER),
    Column("Range", range_of),
]

# A table's key, its heading, the first parts of its cases' names, and its columns.
GROUPS = [
    ("yardstick", "The yardstick, over the hand-written time", ["yardstick"], BESIDE_TWINS),
    ("chains", "Chains, over the hand-written time", ["chains"], BESIDE_TWINS),
    ("transfers", "Transfers, over the hand-written time", ["transfers"], BESIDE_TWINS),
    ("library", "Containers and algorithms", ["sorts", "algorithms", "containers"], BY_SPELLING),
    ("linalg", "Linear algebra, over the direct call's time", ["linalg"], BESIDE_LIBRARY),
    ("features", "Weft's own features", ["features"], FEATURES),
]


def verdict(compared: list[Case]) -> str:
    """A sentence or two on the cases that Kokkos has too."""
    count = sum(against_peer(case) is not None for case in compared)
    mean = geometric_mean(compared, KOKKOS_NAMES, PEER)
    slower = ", ".join(f"`{case.name}`" for case in compared if is_surely_slower(case))
    failed = ", ".join(f"`{case.name}`" for case in compared if PEER in case.failures)
    sentences = []
    if mean:
        sentences.append(
            f"Weft takes {mean:.2f} of Kokkos' time in the geometric mean of {count}."
        )
    if slower:
        sentences.append(f"The whole range is above {TOLERANCE} for {slower}.")
    elif any(map(range_of, compared)):
        sentences.append(f"No whole range is above {TOLERANCE}.")
    if failed:
        sentences.append(f"Kokkos gave no time for {failed}.")
    return " ".join(sentences)


def sections(cases: list[Case]) -> dict[str, tuple[str, str]]:
    """The heading and the text of each that has cases, by key."""
    made = {}
    for key, heading, prefixes, columns in GROUPS:
        if members := [case for case in cases if case.name.split("/")[0] in prefixes]:
            made[key] = (heading, table(members, columns, has_mean=key == "yardstick"))
    if portable := [case for case in cases if KOKKOS_NAMES in case.commands]:
        made["cases"] = ("Every case in the Kokkos spelling", table(portable, BESIDE_PEER, True))
    if compared := [case for case in cases if PEER in case.commands]:
        made["verdict"] = ("Against Kokkos", verdict(compared))
    return made
