"""Writes Doxygen's input: each header's public declarations, on their lines, with their contracts.

Usage: input_filter.py ROOT FOLDER. A name that has no contract is reported as Doxygen reports.
"""

import re
import sys
from pathlib import Path

from headers import Header, read_headers
from markup import markup
from outline import Declaration, Kind
from selection import Entry, is_private, select

MAIN_PAGE = "docs/reference.md"
PRIVATE_DEFAULT = re.compile(r"= (::weft::)?impl(::|_)\w+(<\d>)?(?=[,)])")
PUBLIC_HEADER = re.compile(r"^\| `<(weft/\S+)>` \| (.*?) \|", re.MULTILINE)


def group_of(name: str) -> str:
    return re.sub(r"\W", "_", name.removeprefix("weft/"))


def include_line(header: str) -> str:
    return f"`#include <{header}>`"


def shown_signature(declaration: Declaration) -> str:
    """Without the private names that say nothing to a reader."""
    if declaration.kind is not Kind.ALIAS:
        return PRIVATE_DEFAULT.sub("= unspecified", declaration.signature)
    if re.search(r"\bimpl_|impl::\w+_t<|typename impl::", declaration.sources[0]):
        return declaration.signature.removesuffix(declaration.sources[0]) + "unspecified"
    return declaration.signature


class FilteredHeader:
    """What Doxygen reads in place of a header."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.lines: list[str] = []
        self.warnings: list[str] = []
        self.latest = ("", "")  # name and contract

    def put(self, line: int, text: str) -> None:
        self.lines += [""] * (line - len(self.lines))
        self.lines[-1] += text + " "

    def comment(self, declaration: Declaration, name: str, is_covered: bool) -> str:
        is_inherited = declaration.line == 0  # the base has the warning
        if not (declaration.contract or is_covered or is_inherited):
            place = f"{self.header.path}:{declaration.line}"
            self.warnings.append(f"{place}: warning: {name} has no contract")
        is_overload = declaration.contract and self.latest == (name, declaration.contract)
        self.latest = (name, declaration.contract)
        text = markup("As above." if is_overload else declaration.contract)
        mark = " <em>Explicit.</em>" if re.search(r"\bexplicit\b", declaration.signature) else ""
        mark += " <em>Host and kernels.</em>" if declaration.is_for_kernels else ""
        brief, command, details = text.partition(" \\details")
        return brief + mark + command + details

    def declare(
        self, declaration: Declaration, name: str, commands: str, is_covered: bool
    ) -> None:
        comment = f"{self.comment(declaration, name, is_covered)} {commands} */"
        if declaration.kind is Kind.MACRO:
            self.put(declaration.line, f"{declaration.signature} /**< {comment}")
            return
        self.put(declaration.line, f"/** {comment} {shown_signature(declaration)}")
        if declaration.kind not in (Kind.CLASS, Kind.ENUM):
            return
        is_class = declaration.kind is Kind.CLASS
        bases = ", ".join(f"public {base}" for base in declaration.sources)
        self.put(0, f"{': ' + bases if bases else ''} {{ {'public:' if is_class else ''}")
        for member in declaration.members:
            if not is_private(member):
                self.declare(member, f"{name}::{member.name}", "", declaration.is_on_one_line)
                self.put(0, ";" if is_class else ",")
        self.put(0, "}")

    def add(self, entry: Entry) -> None:
        declaration = entry.declaration
        commands = f"\\ingroup {group_of(entry.topic.name)}"
        if declaration.kind is Kind.CLASS:  # \ilinebr ends the command, but not the line
            commands = f'\\headerfile "" <{entry.topic.public}> \\ilinebr {commands}'
        if declaration.kind is Kind.MACRO:
            self.declare(declaration, declaration.name, commands, False)
            return
        if declaration.kind is Kind.NAMESPACE:
            declaration.signature = declaration.signature.replace("namespace", "using", 1)
        scopes = re.findall(r"\w+", entry.namespace)
        self.put(declaration.line, "".join(f"namespace {scope} {{ " for scope in scopes))
        self.declare(declaration, entry.name, commands, False)
        self.put(0, ";" + " }" * len(scopes))


def groups(topics: dict[str, str], headers: list[Header]) -> str:
    """A page for each public header, and under it one for each file that it takes names from."""
    descriptions = {header.name: header.description for header in headers}
    text = ""
    for name, topic in topics.items():
        details = markup(f"{topic}.\n\n{include_line(name)}\n\n{descriptions[name]}")
        text += f"/** \\defgroup {group_of(name)} {name}\n{details} */\n"
    for header in sorted(headers, key=lambda header: Path(header.name).stem):
        if header.name not in topics:
            summary, _, rest = header.description.partition("\n\n")
            details = markup(f"{summary}\n\n{include_line(header.public)}\n\n{rest}")
            text += f"/** \\defgroup {group_of(header.name)} {Path(header.name).stem}\n"
            text += f"\\ingroup {group_of(header.public)}\n{details} */\n"
    return text


def linked(page: str) -> str:
    """The main page, with links from the headers to their pages, and out to the manual."""
    page = re.sub(r"\[([^]]*)\]\((\S*?\.md\S*?)\)", r'<a href="../../docs/\2">\1</a>', page)
    return PUBLIC_HEADER.sub(lambda m: f'| \\ref {group_of(m[1])} "{m[1]}" | {m[2]} |', page)


def filter_headers(root: Path) -> tuple[dict[str, str], list[str]]:
    """The text of each file that Doxygen is to read, and the warnings."""
    page = (root / MAIN_PAGE).read_text()
    topics = dict(PUBLIC_HEADER.findall(page))
    headers = read_headers(root, list(topics))
    filtered = {header.name: FilteredHeader(header) for header in headers}
    shown = select(headers)
    for entry in sorted(shown, key=lambda entry: entry.declaration.line):
        filtered[entry.header.name].add(entry)
    kept = [each for each in filtered.values() if each.lines]
    files = {each.header.path: "\n".join([*each.lines, "/** \\file */\n"]) for each in kept}
    with_pages = {*topics, *(entry.topic.name for entry in shown)}
    files[MAIN_PAGE] = linked(page)
    files["groups.dox"] = groups(
        topics, [header for header in headers if header.name in with_pages]
    )
    return files, list(dict.fromkeys(warning for each in kept for warning in each.warnings))


def main(root: str, folder: str) -> None:
    files, warnings = filter_headers(Path(root))
    for path, text in files.items():
        Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, path).write_text(text)
    sys.stdout.writelines(f"{warning}\n" for warning in warnings)


if __name__ == "__main__":
    main(*sys.argv[1:])
