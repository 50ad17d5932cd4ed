"""A package's headers as clang reads them. Function bodies are skipped."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from clang.cindex import Cursor, CursorKind, Diagnostic, Index, TranslationUnit
from gaps import CensusError
from installation import Package

MAIN = "census.cpp"
PUBLIC = ("Kokkos*.hpp", "std_algorithms/*.hpp", "sorting/*.hpp", "desul/*.hpp", "mdspan/*.hpp")


def public_headers(package: Package) -> list[str]:
    """Kokkos' other headers say that they are not public, or are parts of its configuration."""
    names = {
        str(path.relative_to(folder))
        for folder in package.folders
        for pattern in PUBLIC
        for path in folder.glob(pattern)
        if not path.name.startswith("KokkosCore_") and "non-public" not in path.read_text()
    }
    return sorted(names, key=lambda name: (name != "Kokkos_Core.hpp", "/" in name, name))


def errors(unit: TranslationUnit) -> Iterator[Diagnostic]:
    return (each for each in unit.diagnostics if each.severity >= Diagnostic.Error)


def lines_of(error: Diagnostic) -> Iterator[int]:
    """The lines of the main file that an error or its notes point at."""
    for place in (error.location, *(note.location for note in error.children)):
        if place.file is not None and place.file.name == MAIN:
            yield place.line


class Library:
    """Those of `headers` that the package has, and that can be included together."""

    def __init__(self, package: Package, headers: Sequence[str], flags: Sequence[str]) -> None:
        self.folders = package.folders
        self.flags = [*package.flags, *flags, "-std=c++20", "-w", "-ferror-limit=0"]
        self.flags += ["-fno-spell-checking", "-ftemplate-backtrace-limit=0"]
        self.headers = [h for h in headers if any((f / h).exists() for f in self.folders)]
        while True:
            self.unit = self.parse([], TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
            found = list(errors(self.unit))
            if not found:
                return
            # Such as one for another processor, or one that only says that it is left out.
            refused = {self.name_of(e.location.file.name) for e in found if e.location.file}
            if self.headers[0] in refused or not refused.intersection(self.headers):
                raise CensusError(f"the headers in {package.prefix} do not compile: {found[0]}")
            self.headers = [header for header in self.headers if header not in refused]

    def parse(self, lines: Sequence[str], options: int = 0) -> TranslationUnit:
        text = "".join(f"#include <{h}>\n" for h in self.headers) + "\n".join(lines) + "\n"
        options |= TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
        return Index.create().parse(MAIN, self.flags, [(MAIN, text)], options)

    def compile(self, pieces: Sequence[str], prelude: str = "") -> dict[str, list[Cursor]]:
        """The pieces that compile, each with what it declares. Each is one line."""
        pieces = list(dict.fromkeys(pieces))
        lines = prelude.splitlines()
        first = len(self.headers) + len(lines) + 1
        unit = self.parse(lines + [f"namespace piece{k} {{ {p} }}" for k, p in enumerate(pieces)])
        failed = {line - first for error in errors(unit) for line in lines_of(error)}
        compiled = {}
        for cursor in unit.cursor.get_children():
            if cursor.kind == CursorKind.NAMESPACE:
                found = re.fullmatch(r"piece(\d+)", cursor.spelling)
                if found and int(found[1]) not in failed:
                    compiled[pieces[int(found[1])]] = list(cursor.get_children())
        return compiled

    def name_of(self, file: str) -> str:
        """As an #include spells it; empty for a file from elsewhere."""
        return name_among(file, tuple(self.folders))

    def header_of(self, cursor: Cursor) -> str:
        file = cursor.location.file
        return self.name_of(file.name) if file is not None else ""


@cache
def name_among(file: str, folders: tuple[Path, ...]) -> str:
    path = Path(file).resolve()
    names = [str(path.relative_to(folder)) for folder in folders if path.is_relative_to(folder)]
    return min(names, key=len, default="")
