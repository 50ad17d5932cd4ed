"""Writes the report, and puts its sections in the manual."""

import re
from pathlib import Path

Sections = dict[str, tuple[str, str]]


def report(backend: str, sections: Sections, preface: str, chart: str | None) -> str:
    parts = [f"# Benchmarks, case by case ({backend})", preface]
    for heading, text in sections.values():
        parts += [f"## {heading}", text]
    if chart:
        parts.append(f"![Weft's time over Kokkos', by case]({chart})")
    return "\n\n".join(parts) + "\n"


def fill_marks(page: Path, backend: str, sections: Sections) -> None:
    """Replaces the text from `[//]: # (benchmark BACKEND KEY)` to `[//]: # (benchmark end)`.

    Markdown shows neither line. A section that was not measured keeps its text.
    """

    def filled(match: re.Match[str]) -> str:
        if match["key"] not in sections:
            print(f"{page} keeps its {match['key']} table, which was not measured")
            return match[0]
        return f"{match['start']}\n\n{sections[match['key']][1]}\n\n{match['end']}"

    marks = (
        rf"^(?P<start>\[//\]: # \(benchmark {backend} (?P<key>\w+)\))"
        r"(?:(?!\[//\]).)*(?P<end>\[//\]: # \(benchmark end\))"
    )
    old = page.read_text(encoding="utf-8")
    new = re.sub(marks, filled, old, flags=re.DOTALL | re.MULTILINE)
    if new != old:
        page.write_text(new, encoding="utf-8")
