"""Lists what an installed Weft lacks of installed Kokkos builds. scripts/census runs this."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

import declarations
import installation
import preprocessor
from gaps import CensusError, Gap, left_out_patterns, report
from library import Library, public_headers


def take(
    weft: Path, prefixes: list[Path], flags: list[str], verbose: bool = False
) -> dict[Gap, list[str]]:
    """Each gap, with the versions of Kokkos that have it. Weft reports each version in turn."""
    versions_of = defaultdict(list)
    for theirs in [installation.find(prefix) for prefix in prefixes]:
        ours = installation.find(weft, theirs.version)
        kokkos = Library(theirs, public_headers(theirs), flags)
        library = Library(ours, kokkos.headers, flags)
        gaps, tried, unprobed = declarations.compare(kokkos, library)
        print(
            f"Kokkos {theirs.version}: {tried} probes. {len(unprobed)} signatures and class "
            "templates fit no sample, and are compared by name only.",
            *(sorted(unprobed) if verbose else ()),
            sep="\n  ",
            file=sys.stderr,
        )
        for gap in {
            *gaps,
            *preprocessor.compare(kokkos, library),
            *installation.compare(theirs, ours),
        }:
            versions_of[gap].append(theirs.version)
    return versions_of


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weft", type=Path, required=True, help="Weft's prefix")
    parser.add_argument("--left-out", type=Path, required=True, help="the page with that table")
    parser.add_argument("--flag", action="append", default=[], help="a flag for clang")
    parser.add_argument("--verbose", action="store_true", help="list what no sample fits")
    parser.add_argument("kokkos", type=Path, nargs="+", help="a prefix of Kokkos")
    arguments = parser.parse_args()
    try:
        patterns = left_out_patterns(arguments.left_out.read_text())
        gaps = take(arguments.weft, arguments.kokkos, arguments.flag, arguments.verbose)
        text, missing = report(gaps, patterns)
    except (CensusError, OSError) as error:
        print(f"census: {error}", file=sys.stderr)
        return 2
    print(text)
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
