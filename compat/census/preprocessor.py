"""Compares the public headers, the headers that each brings, and the macros."""

import re
from collections import defaultdict
from collections.abc import Iterator

from clang.cindex import CursorKind
from gaps import Gap
from library import Library

PUBLIC_MACRO = re.compile(r"(KOKKOSP?_|MDSPAN_USE_)(?!.*(IMPL_|INTERNAL_))(?!.*_(HPP|H)_?$)")


def brought(library: Library) -> dict[str, set[str]]:
    """For each public header, all that it or the package's headers below it include.

    What one standard header includes is not followed: that differs between libraries.
    """
    includes = defaultdict(set)
    for cursor in library.unit.cursor.get_children():
        if cursor.kind == CursorKind.INCLUSION_DIRECTIVE and (header := library.header_of(cursor)):
            includes[header].add(
                library.name_of(cursor.get_included_file().name) or cursor.spelling
            )

    def below(header: str) -> set[str]:
        reached: set[str] = set()
        pending = [header]
        while pending:
            found = includes[pending.pop()] - reached
            reached |= found
            pending += found
        return reached - {header}

    return {header: below(header) for header in library.headers}


def compare_headers(kokkos: Library, weft: Library) -> Iterator[Gap]:
    theirs, ours = brought(kokkos), brought(weft)
    for header in theirs:
        if header not in ours:
            yield Gap("Headers", "header", header)

    forwarders = set(ours) - {
        weft.header_of(cursor)
        for cursor in weft.unit.cursor.get_children()
        if cursor.kind != CursorKind.INCLUSION_DIRECTIVE
    }

    def is_lacking(name: str, header: str) -> bool:
        if name in forwarders:
            return not ours[name] - forwarders <= ours[header] | {header}
        return name in ours or not any((folder / name).exists() for folder in kokkos.folders)

    lacks = {h: {name for name in theirs[h] - ours[h] if is_lacking(name, h)} for h in ours}
    for header in ours:
        # What is wrong with a header below this one is reported there.
        lower = [each for each in theirs[header] & set(ours) if header not in theirs[each]]
        explained = set().union(
            *(theirs[each] if each in lacks[header] else lacks[each] for each in lower)
        )
        for each in ours[header] & set(ours):
            if header not in ours[each]:
                explained |= lacks[each]
        for name in lacks[header] - explained:
            yield Gap("Headers", "brought header", f"{name} from {header}")


def macros(library: Library) -> set[str]:
    names = {
        cursor.spelling
        for cursor in library.unit.cursor.get_children()
        if cursor.kind == CursorKind.MACRO_DEFINITION and PUBLIC_MACRO.match(cursor.spelling)
    }
    # Some are undefined again.
    unit = library.parse([f"#ifdef {name}\nint defined_{name};\n#endif" for name in names])
    variables = (c.spelling for c in unit.cursor.get_children() if c.kind == CursorKind.VAR_DECL)
    return names & {variable.removeprefix("defined_") for variable in variables}


def compare(kokkos: Library, weft: Library) -> Iterator[Gap]:
    yield from compare_headers(kokkos, weft)
    for name in macros(kokkos) - macros(weft):
        yield Gap("Macros", "macro", name)
