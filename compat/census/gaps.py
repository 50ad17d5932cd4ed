"""What Weft lacks, what it leaves out on purpose, and the report of both."""

import re
from collections import Counter
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import groupby


class CensusError(Exception):
    """The comparison cannot be made."""


@dataclass(frozen=True, order=True)
class Gap:
    group: str  # such as the header of Kokkos that declares it
    kind: str
    subject: str  # the name, less `Kokkos::`
    detail: str = ""


def left_out_patterns(page: str) -> list[str]:
    """The code spans in the last column of the table under the heading "Left out"."""
    section = re.search(r"^#+ Left out\n(.*?)(?=^#|\Z)", page, re.MULTILINE | re.DOTALL)
    if section is None:
        raise CensusError('the page has no heading "Left out"')
    cells = re.findall(r"^\|.*\|([^|\n]*)\|$", section[1], re.MULTILINE)
    return [pattern for cell in cells for pattern in re.findall(r"`([^`]+)`", cell)]


def covers(pattern: str, gap: Gap) -> bool:
    """A pattern is of a name with its members, a header, a kind and a name, or a signature."""
    names = (gap.subject, gap.group, f"{gap.kind} {gap.subject}", gap.detail)
    return any(fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern}::*") for name in names)


def report(versions_of: dict[Gap, list[str]], patterns: list[str]) -> tuple[str, int]:
    """The text, and how many gaps are not deliberate."""
    deliberate = {gap for gap in versions_of if any(covers(each, gap) for each in patterns)}
    missing = sorted(set(versions_of) - deliberate)
    lines = []
    for group, gaps in groupby(missing, lambda gap: gap.group):
        lines.append(group)
        for gap in gaps:
            text = f"{gap.subject}: {gap.detail}" if gap.detail else gap.subject
            lines.append(f"  {gap.kind:<16} {text}  [{', '.join(versions_of[gap])}]")
    counts = [Counter(gap.kind for gap in gaps) for gaps in (missing, deliberate)]
    lines += ["", f"{'Kind':<18}{'Missing':>8}{'Left out':>10}"]
    for kind in sorted(counts[0] | counts[1]):
        lines.append(f"{kind:<18}{counts[0][kind]:>8}{counts[1][kind]:>10}")
    lines.append(f"{'All':<18}{len(missing):>8}{len(deliberate):>10}")
    if idle := [each for each in patterns if not any(covers(each, gap) for gap in deliberate)]:
        lines.append(f"Listed as left out, but no gap here: {', '.join(idle)}")
    return "\n".join(lines), len(missing)
