"""Compares names, members and calls.

Kokkos' declarations are turned into probes, which are lines of C++. One that compiles with
Kokkos and not with Weft is a gap, so aliases, base classes and other signatures that take the
same arguments all count as present.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import samples
import signatures
from clang.cindex import (
    AccessSpecifier,
    AvailabilityKind,
    Cursor,
    CursorKind,
    ExceptionSpecificationKind,
    Type,
    TypeKind,
    conf,
)
from gaps import Gap
from library import Library

PRIVATE_NAME = re.compile(r"(?i)(.*_)?(impl|detail)(_.*)?$|_|m_|.*(_|padding)$|(?-i:Impl)")
CLASSES = (CursorKind.STRUCT_DECL, CursorKind.CLASS_DECL, CursorKind.UNION_DECL)
ALIASES = (CursorKind.TYPE_ALIAS_DECL, CursorKind.TYPEDEF_DECL)
TYPES = (*CLASSES, *ALIASES, CursorKind.ENUM_DECL)
TYPE_TEMPLATES = (CursorKind.CLASS_TEMPLATE, CursorKind.TYPE_ALIAS_TEMPLATE_DECL)
NOEXCEPT = (
    ExceptionSpecificationKind.BASIC_NOEXCEPT,
    ExceptionSpecificationKind.COMPUTED_NOEXCEPT,
)
GUIDE = re.compile(r"<deduction guide for (\w+)>")

# For the members that the compiler declares, and for hidden friends.
TRAITS = [
    *(f"std::is_{trait}_v<@>" for trait in ("default_constructible", "trivially_copyable")),
    *(f"std::is_{trait}_v<@>" for trait in ("copy_constructible", "copy_assignable")),
    *(f"std::is_nothrow_move_{trait}_v<@>" for trait in ("constructible", "assignable")),
    *(f"requires(@ a) {{ a {sign} a; }}" for sign in "== != < + - * / & | ^ << && += *=".split()),
]


@dataclass(frozen=True)
class Probe:
    gap: Gap
    code: str
    # What this cannot compile without. A failure there is another gap, or is of a private name.
    needs: tuple[str, ...] = ()


@dataclass
class Scope:
    """A namespace, or an instance of a class."""

    subject: str
    spelling: str
    header: str = ""
    is_class: bool = False
    names: dict[str, Cursor] = field(default_factory=dict)
    guides: list[Cursor] = field(default_factory=list)

    def subject_of(self, name: str) -> str:
        return f"{self.subject}::{name}".removeprefix("::")

    def lookup(self, name: str) -> str:
        if not self.is_class:
            return f"using {self.spelling}::{name};"
        return f"using B = {self.spelling}; struct D : B {{ using B::{name}; }};"


def alias(type_: str) -> str:
    return f"using A = {type_};"


def complete(type_: str) -> str:
    return f"{alias(type_)} static_assert(sizeof(A) > 0);"


def spell(type_: Type) -> str:
    return samples.public_spelling(type_.get_canonical().spelling)


def brief(text: str) -> str:
    text = re.sub(r"sample::value<(.*?)>\(\)(?=[,). ]|$)", r"\1", text)
    text = text.replace("std::basic_string<char>", "std::string")
    return re.sub(r"\b(Kokkos|sample)::| (?=[*&])(?![*&]+ )", "", text)


def declared_names(parent: Cursor) -> Iterator[tuple[str, Cursor]]:
    for child in parent.get_children():
        if child.access_specifier in (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED):
            continue
        if child.kind == CursorKind.ENUM_DECL and not child.is_scoped_enum():
            yield from declared_names(child)
        is_name = re.fullmatch(r"\w+|operator ?[^\w ]+", child.spelling)
        if is_name and child.kind.is_declaration() and not PRIVATE_NAME.match(child.spelling):
            if child.kind not in (*signatures.TEMPLATE_PARAMETERS, CursorKind.CONSTRUCTOR):
                yield child.spelling, child


def namespaces(kokkos: Library) -> list[Scope]:
    scopes: dict[str, Scope] = {}

    def visit(namespace: Cursor, subject: str) -> None:
        scope = scopes.setdefault(subject, Scope(subject, f"Kokkos::{subject}".removesuffix("::")))
        for name, child in declared_names(namespace):
            if child.kind == CursorKind.NAMESPACE:
                visit(child, scope.subject_of(name))
            elif child.semantic_parent.kind == CursorKind.NAMESPACE:
                if name not in scope.names or not scope.names[name].is_definition():
                    scope.names[name] = child
        scope.guides += [each for each in namespace.get_children() if GUIDE.match(each.spelling)]

    for cursor in kokkos.unit.cursor.get_children():
        if cursor.kind == CursorKind.NAMESPACE and cursor.spelling == "Kokkos":
            visit(cursor, "")
    return list(scopes.values())


def members(type_: Type) -> Iterator[tuple[str, Cursor]]:
    """Those of a class and its public bases. libclang lists them only where they are written."""
    written = type_.get_declaration().get_definition()
    while written is not None and not any(c.kind.is_declaration() for c in written.get_children()):
        pattern = written.specialized_template
        written = pattern and (pattern.get_definition() or pattern)
    if written is not None:
        yield from ((name, c) for name, c in declared_names(written) if name != written.spelling)
    for base in type_.get_bases():
        if base.access_specifier == AccessSpecifier.PUBLIC:
            yield from members(base.type.get_canonical())


def classes(kokkos: Library, outer: list[Scope]) -> list[Scope]:
    scopes = []
    for namespace in outer:
        for name, cursor in namespace.names.items():
            subject, spelling = namespace.subject_of(name), f"{namespace.spelling}::{name}"
            instances: list[str] = []
            if subject in samples.CLASSES:
                instances = samples.CLASSES[subject]
            elif cursor.kind in (*CLASSES, CursorKind.ENUM_DECL):
                instances = [spelling]
            elif cursor.kind in ALIASES and "Kokkos::" not in spell(cursor.type):
                instances = [spelling]  # a structure of the C interface
            elif cursor.kind == CursorKind.CLASS_TEMPLATE:
                instances = [signatures.instance_of(cursor, spelling)]
            for instance in instances:
                nested = re.sub(r"<.*?>+", "", instance).partition(f"{name}::")[2]
                full = f"{subject}::{nested}".removesuffix("::")
                scopes.append(Scope(full, instance, kokkos.header_of(cursor), is_class=True))
    compiled = kokkos.compile([complete(scope.spelling) for scope in scopes], samples.PRELUDE)
    scopes = [scope for scope in scopes if complete(scope.spelling) in compiled]
    for scope in scopes:
        type_ = compiled[complete(scope.spelling)][0].type.get_canonical()
        if type_.kind in (TypeKind.RECORD, TypeKind.ENUM) and not spell(type_).startswith("std::"):
            for name, cursor in members(type_):
                scope.names.setdefault(name, cursor)
    return scopes


def overloads(declared: list[Cursor]) -> Iterator[Cursor]:
    """What the using-declaration of a lookup refers to, with the class's arguments put in."""
    for cursor in declared[-1].walk_preorder():
        if cursor.kind == CursorKind.OVERLOADED_DECL_REF:
            for k in range(conf.lib.clang_getNumOverloadedDecls(cursor)):
                found = conf.lib.clang_getOverloadedDecl(cursor, k)
                found._tu = cursor.translation_unit  # the bindings do not wrap this call
                yield found


@dataclass(frozen=True)
class Call:
    signature: str
    gap: Gap  # with no detail
    callee: str
    owner: str
    explicit: list[str]
    types: list[str]
    is_noexcept: bool
    needs: tuple[str, ...]

    def resolving(self) -> str:
        """Declares the arguments' types and the result's."""
        result = signatures.expression(self.callee, self.owner, self.explicit, self.types)
        types = [*self.types, f"decltype({result})"]
        return " ".join(f"using T{k} = {each};" for k, each in enumerate(types))

    def probes(self, resolved: list[Cursor]) -> Iterator[Probe]:
        *types, result = [spell(each.type) for each in resolved if each.kind in ALIASES]
        text = signatures.expression(self.callee, self.owner, self.explicit, types)
        call = alias(f"decltype({text})")
        needs = (*self.needs, *(alias(each) for each in types))
        group, subject = self.gap.group, self.gap.subject
        yield Probe(Gap(group, self.gap.kind, subject, brief(text)), call, needs)
        if self.is_noexcept:
            gap = Gap(group, "noexcept", subject, brief(text))
            yield Probe(gap, f"static_assert(noexcept({text}));", (*needs, call))
        gap = Gap(group, "result type", subject, brief(f"{text} -> {result}"))
        yield from same_type(gap, f"decltype({text})", result, (*needs, call))


def same_type(gap: Gap, type_: str, expected: str, needs: tuple[str, ...]) -> Iterator[Probe]:
    if expected != "void" and "Impl::" not in expected:
        bare = f"std::remove_cvref_t<{type_}>, std::remove_cvref_t<{expected}>"
        yield Probe(gap, f"static_assert(std::is_same_v<{bare}>);", (*needs, alias(expected)))


class Prober:
    """Makes the probes for one Kokkos."""

    def __init__(self, kokkos: Library) -> None:
        self.kokkos = kokkos
        self.probes: list[Probe] = []
        self.calls: list[Call] = []
        # The functions and classes that no sample fits, so that only their names are compared.
        self.unprobed: set[str] = set()
        outer = namespaces(kokkos)
        scopes = outer + classes(kokkos, outer)
        self.unprobed |= {
            scope.subject_of(name)
            for scope in outer
            for name, cursor in scope.names.items()
            if cursor.kind == CursorKind.CLASS_TEMPLATE
        } - {scope.subject for scope in scopes}
        lookups = [scope.lookup(name) for scope in scopes for name in (*scope.names, "B")]
        found = kokkos.compile(lookups, samples.PRELUDE)
        for scope in scopes:
            self.add_scope(scope, found)
        resolved = kokkos.compile([call.resolving() for call in self.calls], samples.PRELUDE)
        for call in self.calls:
            if call.resolving() in resolved:
                self.probes += call.probes(resolved[call.resolving()])
                self.unprobed.discard(call.signature)

    def add_scope(self, scope: Scope, found: dict[str, list[Cursor]]) -> None:
        needs = (complete(scope.spelling),) if scope.is_class else ()
        for name, cursor in scope.names.items():
            self.add_name(scope, name, cursor, found.get(scope.lookup(name), []), needs)
        for guide in scope.guides:
            name = GUIDE.sub(r"\1", guide.spelling)
            gap = Gap(self.kokkos.header_of(guide), "deduction guide", scope.subject_of(name))
            self.add_calls(guide, gap, f"{scope.spelling}::{name}", "", (scope.lookup(name),))
        if not scope.is_class:
            return
        gap = Gap(scope.header, "instance", scope.subject, brief(scope.spelling))
        self.probes.append(Probe(gap, needs[0], (f"using {scope.spelling.partition('<')[0]};",)))
        gap = Gap(scope.header, "overload", f"{scope.subject}::{scope.subject.split('::')[-1]}")
        for constructor in (
            overloads(found[scope.lookup("B")]) if scope.lookup("B") in found else ()
        ):
            self.add_calls(constructor, gap, scope.spelling, "", needs)
        for trait in TRAITS:
            gap = Gap(scope.header, "trait", scope.subject, trait.replace("@", "T"))
            code = (
                f"template <class T> concept C = {gap.detail}; static_assert(C<{scope.spelling}>);"
            )
            self.probes.append(Probe(gap, code, needs))

    def add_name(
        self, scope: Scope, name: str, cursor: Cursor, found: list[Cursor], needs: tuple[str, ...]
    ) -> None:
        header, subject = scope.header or self.kokkos.header_of(cursor), scope.subject_of(name)
        qualified, lookup = f"{scope.spelling}::{name}", scope.lookup(name)
        kind = "member type" if cursor.kind in (*TYPES, *TYPE_TEMPLATES) else "member"
        if cursor.kind == CursorKind.ENUM_CONSTANT_DECL:
            lookup = alias(f"decltype({qualified})")
        if not re.match(r"operator\W", name):  # an operator may be a member or a friend
            self.probes.append(
                Probe(Gap(header, kind if scope.is_class else "name", subject), lookup, needs)
            )
            needs = (*needs, lookup)
        for each in overloads(found) if found else ():
            if each.kind in ALIASES:
                gap = Gap(header, "other type", subject, brief(spell(each.type)))
                self.probes += same_type(gap, qualified, spell(each.type), needs)
            elif each.type.get_canonical().kind == TypeKind.FUNCTIONPROTO:
                gap = Gap(scope.header or self.kokkos.header_of(each), "overload", subject)
                if scope.is_class and not each.is_static_method():
                    owner = f"const {scope.spelling}" if each.is_const_method() else scope.spelling
                    self.add_calls(each, gap, name, owner, needs)
                else:
                    self.add_calls(each, gap, qualified, "", needs)

    def add_calls(
        self, function: Cursor, gap: Gap, callee: str, owner: str, needs: tuple[str, ...]
    ) -> None:
        if function.type.get_canonical().kind != TypeKind.FUNCTIONPROTO:
            return
        is_noexcept = function.exception_specification_kind in NOEXCEPT
        parameters = ", ".join(each.spelling for each in signatures.template_parameters(function))
        signature = f"{gap.subject}<{parameters}>: {function.type.spelling}".replace("<>:", ":")
        if function.availability != AvailabilityKind.NOT_AVAILABLE:
            self.unprobed.add(signature)
        for explicit, types in signatures.calls(function):
            self.calls.append(
                Call(signature, gap, callee, owner, explicit, types, is_noexcept, needs)
            )


def compare(kokkos: Library, weft: Library) -> tuple[list[Gap], int, set[str]]:
    """The gaps, how many probes were tried, and what no sample fits."""
    prober = Prober(kokkos)
    probes = prober.probes
    valid = kokkos.compile([probe.code for probe in probes], samples.PRELUDE)
    probes = [probe for probe in probes if probe.code in valid]
    ours = weft.compile([code for p in probes for code in (*p.needs, p.code)], samples.PRELUDE)
    tried = [probe for probe in probes if all(code in ours for code in probe.needs)]
    return [probe.gap for probe in tried if probe.code not in ours], len(tried), prober.unprobed
