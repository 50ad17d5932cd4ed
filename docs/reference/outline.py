"""Finds a header's declarations, without their bodies, and the contract of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise

from comments import Source, text_of
from tokens import Token, after_angles, after_requires, spell, split_at_commas

# These reach the filter unexpanded.
ANNOTATIONS = ("WEFT_FUNCTION", "WEFT_INLINE_FUNCTION", "WEFT_FORCEINLINE_FUNCTION")
CLASS_KEYS = ("class", "struct", "union")
TAKE_BRACKETS = ("decltype", "alignas", "__attribute__", "explicit", "sizeof")


class Kind(Enum):
    NAMESPACE = auto()
    CLASS = auto()
    ENUM = auto()
    ALIAS = auto()
    MACRO = auto()
    BASE_CONSTRUCTORS = auto()
    OTHER = auto()  # a function, a variable, an enumerator or a concept


@dataclass
class Declaration:
    kind: Kind
    name: str
    signature: str
    line: int = 0
    contract: str = ""
    is_for_kernels: bool = False
    is_on_one_line: bool = False
    sources: list[str] = field(default_factory=list)  # a class's public bases, or an alias's type
    members: list["Declaration"] = field(default_factory=list)


def statements(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """Each declaration or access label of a scope, as its template head and the rest."""
    at = 0
    while at < len(tokens):
        head: list[Token] = []
        while tokens[at].is_comment or tokens[at].text == "template":
            end = at + 1 if tokens[at].is_comment else after_angles(tokens, at + 1)
            head += tokens[at:end]
            at = after_requires(tokens, end)
        end = end_of_statement(tokens, at)
        yield head, tokens[at:end]
        at = end


def end_of_statement(tokens: list[Token], at: int) -> int:
    if tokens[at].text in ("public", "protected", "private"):
        return at + 2
    is_namespace = "namespace" in (token.text for token in tokens[at : at + 2])
    ends_with_brace = is_namespace or tokens[at].text == "extern"
    may_have_body = tokens[at].text not in (*CLASS_KEYS, "enum", "using", "typedef", "concept")
    has_parameters = has_initializers = False
    while tokens[at].text != ";":
        text, before = tokens[at].text, tokens[at - 1]
        if text == "requires" and may_have_body:
            at = after_requires(tokens, at)
            continue
        if text == "<" and before.is_word and before.text != "operator" and may_have_body:
            at = after_angles(tokens, at)
            continue
        if text == "=" and "operator" not in (before.text, tokens[at - 2].text):
            may_have_body = False
        has_parameters |= text == "(" and before.text not in TAKE_BRACKETS
        has_initializers |= text == ":" and has_parameters
        is_initializer = has_initializers and (before.is_word or before.text == ">")
        is_body = may_have_body and has_parameters and not is_initializer
        if text == "{" and (ends_with_brace or is_body):
            break
        at += 1
    return at + 1


def without_annotations(tokens: list[Token]) -> list[Token]:
    """Also without `explicit(condition)`, which Doxygen cannot read."""
    dropped = {at for at, token in enumerate(tokens) if token.text in ("inline", *ANNOTATIONS)}
    for at, token in enumerate(tokens):
        if token.text == "[" and [inner.text for inner in token.inside] == ["["]:
            dropped.add(at)
        elif token.text == "(" and tokens[at - 1].text in ("__attribute__", "alignas", "explicit"):
            dropped |= {at - 1, at}
    return [token for at, token in enumerate(tokens) if at not in dropped]


def without_guards(tokens: list[Token]) -> list[Token]:
    """Turns `(name)(...)`, which keeps a function-like macro away, into `name(...)`."""
    plain = list(tokens)
    for at, (token, following) in enumerate(pairwise(tokens)):
        is_guard = token.text == following.text == "(" and len(token.inside) == 1
        if is_guard and token.inside[0].is_word:
            plain[at] = replace(token.inside[0], is_spaced=True)
    return plain


def enumerators(body: Token, source: Source) -> list[Declaration]:
    found = []
    paragraph, previous_line = "", body.line
    for tokens in split_at_commas(body.inside):
        line = tokens[0].line
        paragraph = source.paragraph(line, previous_line, paragraph)
        previous_line = line
        contract = source.trailing.get(line, paragraph) if line != body.line else ""
        found.append(Declaration(Kind.OTHER, tokens[0].text, spell(tokens), line, contract))
    return found


def type_definition(tokens: list[Token], body: Token, source: Source) -> Declaration:
    head = tokens[: tokens.index(body)]
    colon = next((at for at, token in enumerate(head) if token.text == ":"), len(head))
    name = spell([token for token in head[:colon] if token.text not in (*CLASS_KEYS, "enum")])
    name = re.sub(r"\bfinal$", "", name).strip()
    is_on_one_line = body.line == body.last_line
    if head[0].text == "enum":
        members = enumerators(body, source)
        return Declaration(
            Kind.ENUM, name, spell(head), is_on_one_line=is_on_one_line, members=members
        )
    is_open = head[0].text != "class"
    bases = [
        base
        for base in split_at_commas(head[colon + 1 :])
        if base[0].text == "public" or (is_open and base[0].text not in ("private", "protected"))
    ]
    return Declaration(
        Kind.CLASS,
        name,
        spell(head[:colon]),
        is_on_one_line=is_on_one_line,
        sources=[spell(base).removeprefix("public ") for base in bases],
        members=outline(body.inside, source, body.line, is_open),
    )


def aliases(tokens: list[Token], is_member: bool) -> list[Declaration]:
    """What `using` declares. In a class, a name taken from a base is shown with the base's."""
    if len(tokens) > 2 and tokens[2].text == "=":
        return [
            Declaration(Kind.ALIAS, tokens[1].text, spell(tokens), sources=[spell(tokens[3:])])
        ]
    if is_member and re.search(r"\b(\w+)(<.*>)?::\1$", spell(tokens)):
        return [Declaration(Kind.BASE_CONSTRUCTORS, tokens[-1].text, "")]
    if is_member or tokens[1].text == "namespace":
        return []
    return [imported(name) for name in split_at_commas(tokens[1:])]


def imported(tokens: list[Token]) -> Declaration:
    """A name from another namespace. Those from the global one are C's functions."""
    name, origin = tokens[-1].text, spell(tokens)
    if tokens[0].text == "::":
        return Declaration(Kind.OTHER, name, f"auto {name}(...)")
    return Declaration(Kind.ALIAS, name, f"using {name} = {origin}", sources=[origin])


def function(tokens: list[Token], name_at: int, parameters_at: int) -> list[Declaration]:
    ends = (at for at in range(parameters_at, len(tokens)) if tokens[at].text in ("{", ":"))
    signature = re.sub(r" ?\brequires\b.*?(?= = |$)", "", spell(tokens[: next(ends, None)]))
    name = spell(tokens[name_at:parameters_at])
    is_guide = name_at == 0 and re.search(rf"-> ?{re.escape(name)}<", signature)
    is_defined_outside = name_at > 0 and tokens[name_at - 1].text == "::"
    return [] if is_guide or is_defined_outside else [Declaration(Kind.OTHER, name, signature)]


def variables(tokens: list[Token], name_at: int) -> list[Declaration]:
    if tokens[name_at].text == ">" or tokens[name_at - 1].text == "::":
        return []  # a specialisation, or a definition of what is declared elsewhere
    found = []
    for declarator in split_at_commas(tokens[name_at:]):
        text = spell(declarator)
        if not re.fullmatch(r"[^={]*(= -?[\w.:]+)?", text) or "impl" in text:
            text = re.split(r"[={]", text)[0]  # only a plain value says something
        name = next(token.text for token in declarator if token.is_word)
        found.append(Declaration(Kind.OTHER, name, f"{spell(tokens[:name_at])} {text}"))
    return found


def function_or_variables(tokens: list[Token]) -> list[Declaration]:
    at = 0
    while at < len(tokens) and tokens[at].text not in ("=", "{", "[", ",", ":"):
        token = tokens[at]
        if token.text == "operator":
            parameters = next(n for n in range(at + 2, len(tokens)) if tokens[n].text == "(")
            return function(tokens, at, parameters)
        if token.text == "(" and token.inside and token.inside[0].text == "*":
            return [Declaration(Kind.OTHER, token.inside[1].text, spell(tokens))]
        if token.text == "(" and tokens[at - 1].text not in TAKE_BRACKETS:
            return [] if tokens[at - 1].text == ">" else function(tokens, at - 1, at)
        at = after_angles(tokens, at) if token.text == "<" else at + 1
    return variables(tokens, at - 1)


def declared_by(tokens: list[Token], source: Source, is_member: bool) -> list[Declaration]:
    words = [token.text for token in tokens]
    body = next((token for token in tokens if token.text == "{"), None)
    if not words or words[0] == "static_assert":
        return []
    if words[0] == "namespace":
        name = spell(tokens[1:-1]) if body else words[1]
        members = outline(body.inside, source, body.line) if body else []
        return [Declaration(Kind.NAMESPACE, name, "" if body else spell(tokens), members=members)]
    if words[0] == "typedef" and body:
        return [type_definition(tokens[1:], body, source)]
    if words[0] in (*CLASS_KEYS, "enum"):
        return [type_definition(tokens, body, source)] if body else []
    if words[0] == "friend" and "(" not in words:
        return []
    if words[0] == "using":
        return aliases(tokens, is_member)
    if words[0] == "concept":
        return [Declaration(Kind.OTHER, words[1], f"concept {words[1]} = unspecified")]
    return function_or_variables(tokens)


def outline(
    tokens: list[Token], source: Source, first_line: int = 0, is_open: bool | None = None
) -> list[Declaration]:
    """The public declarations of a scope. `is_open` is a class's default access."""
    found: list[Declaration] = []
    paragraph, previous_line = "", first_line
    for head, rest in statements(tokens):
        line = (head + rest)[0].line
        paragraph = source.paragraph(line, previous_line, paragraph)
        previous_line = rest[-1].last_line
        if rest[-1].text == ":":
            is_open, paragraph = rest[0].text == "public", ""
        elif rest[0].text == "extern" and rest[-1].text == "{":
            found += outline(rest[-1].inside, source, rest[-1].line)
        elif is_open is not False or rest[0].text == "friend" and rest[-1].text == "{":
            in_macro = " ".join(" ".join(text_of(t.text)) for t in head if t.is_comment)
            end = rest[-1].line  # of the signature, if a body follows
            trailing = source.trailing.get(end, "") if end != first_line else ""
            template = spell([token for token in head if not token.is_comment])
            code = without_annotations([token for token in rest if token.text != ";"])
            for declaration in declared_by(without_guards(code), source, is_open is not None):
                declaration.signature = f"{template} {declaration.signature}".strip()
                declaration.line = line
                declaration.contract = in_macro or trailing or paragraph
                declaration.is_for_kernels = any(token.text in ANNOTATIONS for token in rest)
                if declaration.kind is Kind.NAMESPACE and rest[-1].last_line == line:
                    for member in declaration.members:  # a macro's
                        member.contract = member.contract or declaration.contract
                found.append(declaration)
    return found


def macros(source: Source) -> list[Declaration]:
    """The WEFT_ macros of every branch. One of a macro's definitions must have the contract."""
    found: dict[str, Declaration] = {}
    for match in re.finditer(r"^#define (WEFT_\w+)(\([^)]*\))?", source.code, re.MULTILINE):
        line = source.code.count("\n", 0, match.start()) + 1
        contract = source.trailing.get(line) or source.paragraph(line, 0, "")
        macro = Declaration(Kind.MACRO, match[1], f"#define {match[1]}{match[2] or ''}", line)
        macro = found.setdefault(macro.name, macro)
        macro.contract = macro.contract or contract
    return [macro for macro in found.values() if not macro.name.endswith("_H")]  # a guard
