"""Chooses the declarations that the reference shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from headers import CONFIG, Header
from outline import Declaration, Kind

# Programs use these types' members, though no public name is an alias of one or derives from one.
HANDED_OUT = (
    "AtomicReference",
    "DeviceLimits",
    "PoolStatistics",
    "ScatterAccess",
    "ScatterValue",
    "TeamMember",
    "ViewIterator",
)
# A public alias names this, but programs only pass it on.
OPAQUE = "weft::impl::AllocationOptions"
# A base that depends on the back end, and all that it can be.
BASES = {"Vendor::template Spellings": ("CudaVendor::Spellings", "HipVendor::Spellings")}


@dataclass(eq=False)
class Entry:
    """A declaration outside any class."""

    header: Header
    namespace: str
    declaration: Declaration
    topic: Header = field(init=False)  # the file on whose page it is listed

    def __post_init__(self) -> None:
        self.topic = self.header

    @property
    def name(self) -> str:
        return f"{self.namespace}::{self.declaration.name}".strip(":")

    @property
    def is_internal(self) -> bool:
        return "impl" in self.name.partition("<")[0].split("::")


def is_private(declaration: Declaration) -> bool:
    is_marked = declaration.contract.startswith("Internal:")
    return is_marked or declaration.name.startswith(("impl_", "WEFT_IMPL_"))


def entries(header: Header, declarations: list[Declaration], namespace: str) -> Iterator[Entry]:
    for declaration in declarations:
        entry = Entry(header, namespace, declaration)
        if declaration.kind is Kind.NAMESPACE and not declaration.signature:
            yield from entries(header, declaration.members, entry.name)
        elif not is_private(declaration):
            yield entry


def is_public(entry: Entry) -> bool:
    if entry.declaration.kind is Kind.MACRO or entry.header.name.endswith(".h"):
        return True
    return re.match(r"weft(::|$)", entry.namespace) is not None and not entry.is_internal


class InternalTypes:
    """The classes, enumerations and aliases of weft::impl, by name."""

    def __init__(self, everything: list[Entry]) -> None:
        self.by_name: dict[str, list[Entry]] = {}
        for entry in everything:
            if entry.is_internal and entry.name != OPAQUE:
                self._add(entry)

    def _add(self, entry: Entry) -> None:
        if entry.declaration.kind in (Kind.CLASS, Kind.ENUM, Kind.ALIAS):
            self.by_name.setdefault(entry.name.partition("<")[0], []).append(entry)
        for member in entry.declaration.members:
            if member.kind is Kind.CLASS and "<" not in entry.name:
                self._add(Entry(entry.header, entry.name, member))

    def named(self, spelling: str, namespace: str) -> list[Entry]:
        """A type and its specialisations, as code in the namespace spells it."""
        match = re.fullmatch(r"([\w:]+)(<.*>)?", spelling)
        scopes = namespace.split("::")
        for depth in range(len(scopes), -1, -1):
            if match and (found := self.by_name.get("::".join([*scopes[:depth], match[1]]))):
                return found
        return []

    def classes_of(self, base: str, namespace: str) -> list[str]:
        """A base in spellings that Doxygen can follow."""
        if choices := BASES.get(base.partition("<")[0]):
            return list(choices)
        for entry in self.named(base, namespace):
            if entry.declaration.kind is Kind.ALIAS:
                target = entry.declaration.sources[0]
                if derived := re.search(r"<(\w+),", base):
                    target = target.replace("<Derived,", f"<{derived[1]},")
                return [f"{entry.namespace}::{target}"]
        return [base]

    def members_of(self, declaration: Declaration, namespace: str) -> list[Declaration]:
        """A class's members, with the inherited ones that Doxygen would leave out."""
        name = declaration.name.partition("<")[0]
        inherited = [
            replace(member, line=0)
            for spelling in declaration.sources
            for base in self.named(spelling, namespace)
            for member in self.members_of(base.declaration, base.namespace)
        ]
        members = []
        for member in declaration.members:
            if member.kind is not Kind.BASE_CONSTRUCTORS:
                members.append(member)
                continue
            for taken in inherited:
                if taken.name == member.name and f"{taken.name}()" not in taken.signature:
                    signature = taken.signature.replace(f"{taken.name}(", f"{name}(", 1)
                    members.append(
                        replace(taken, name=name, signature=signature, line=member.line)
                    )
        friends = [member for member in inherited if "friend " in member.signature]
        return members + [friend for friend in friends if friend not in members]


def select(headers: list[Header]) -> list[Entry]:
    """The public declarations, and the internal types whose members they make public."""
    everything = [
        entry for header in headers for entry in entries(header, header.declarations, "")
    ]
    types = InternalTypes(everything)
    shown = [entry for entry in everything if is_public(entry)]
    shown += [entry for name in HANDED_OUT for entry in types.named(name, "weft::impl")]
    for entry in shown:  # which grows
        declaration, namespace = entry.declaration, entry.namespace
        declaration.sources = [
            spelling for s in declaration.sources for spelling in types.classes_of(s, namespace)
        ]
        if declaration.kind is Kind.CLASS:
            declaration.members = types.members_of(declaration, namespace)
        for spelling in declaration.sources:
            for source in types.named(spelling, namespace):
                if source not in shown:
                    shown.append(source)
                    if entry.topic.public not in (source.header.public, CONFIG):
                        source.topic = entry.topic
    return shown
