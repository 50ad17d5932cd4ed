"""Times the benchmark programs in turn, and writes the report. scripts/benchmark runs this."""

import argparse
import dataclasses
import json
import re
import shutil
import sys
import time
from pathlib import Path

import pages
import tables
from measuring import PEER, Case, Failure, list_cases, measure
from ratios import is_surely_slower


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", help="built against Weft")
    parser.add_argument("--peer", help="the program built against Kokkos")
    parser.add_argument("--backend", required=True)
    parser.add_argument("--cases", default="", help="a regular expression for their names")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--timeout", type=float, default=60, help="seconds for one process")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the report")
    parser.add_argument("--docs", type=Path, help="the manual's folder, to write that too")
    return parser.parse_args()


def write_report(cases: list[Case], options: argparse.Namespace) -> None:
    out, backend = options.out, options.backend
    out.mkdir(parents=True, exist_ok=True)
    (out / "times.json").write_text(json.dumps(list(map(dataclasses.asdict, cases)), indent=1))

    sections = tables.sections(cases)
    svg = out / f"comparison-{backend}.svg"
    svg.unlink(missing_ok=True)
    if compared := [case for case in cases if PEER in case.commands]:
        # Only once all is measured. matplotlib may load OpenMP's library, which under
        # OMP_PROC_BIND binds this process, and every program that it then starts, to one core.
        import chart

        chart.draw(compared, svg)
    image = svg.name if compared else None
    text = pages.report(backend, sections, f"Rounds: {options.rounds}.", image)
    (out / "report.md").write_text(text, encoding="utf-8")
    print(f"\n{text}\nThis report is {out / 'report.md'}.")

    if not options.docs:
        return
    if any(map(fails_on_weft, cases)):
        print("The manual is left as it was, since a case failed on Weft.")
        return
    preface = (
        f"`scripts/benchmark` writes this page. Figures are medians of {options.rounds} rounds. "
        "[Performance](performance.md) has the method and the machine."
    )
    page = options.docs / f"comparison-{backend}.md"
    page.write_text(pages.report(backend, sections, preface, image), encoding="utf-8")
    if compared:
        shutil.copy(svg, options.docs)
    for page in sorted(options.docs.glob("*.md")):
        pages.fill_marks(page, backend, sections)


def fails_on_weft(case: Case) -> bool:
    return any(side != PEER for side in case.failures)


def main() -> int:
    options = read_options()
    try:
        cases = list_cases(options.programs, options.peer, re.compile(options.cases))
    except re.error as error:
        print(f'"{options.cases}" is not a regular expression: {error}', file=sys.stderr)
        return 2
    except Failure as failure:
        print("A program could not list its cases: {}\n{}".format(*failure.args), file=sys.stderr)
        return 2
    if not cases:
        print(f'No case matches "{options.cases}"', file=sys.stderr)
        return 2

    for number, case in enumerate(cases, 1):
        started = time.monotonic()
        measure(case, options.rounds, options.timeout)
        print(
            f"[{number}/{len(cases)}] {case.name}, {time.monotonic() - started:.1f} s", flush=True
        )
    write_report(cases, options)

    faults = [f"{case.name} failed on Weft" for case in cases if fails_on_weft(case)]
    faults += [f"{case.name} is slower than on Kokkos" for case in cases if is_surely_slower(case)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
