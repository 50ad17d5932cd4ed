"""Turns a declared function or class template into uses of it, with sample arguments."""

import re
from collections.abc import Iterator

import samples
from clang.cindex import Cursor, CursorKind

TEMPLATE_PARAMETERS = (
    CursorKind.TEMPLATE_TYPE_PARAMETER,
    CursorKind.TEMPLATE_NON_TYPE_PARAMETER,
    CursorKind.TEMPLATE_TEMPLATE_PARAMETER,
)


def template_parameters(declaration: Cursor) -> list[Cursor]:
    return [child for child in declaration.get_children() if child.kind in TEMPLATE_PARAMETERS]


def has_token(parameter: Cursor, *spellings: str) -> bool:
    return any(token.spelling in spellings for token in parameter.get_tokens())


def sample_for(parameter: Cursor, uses: str = "") -> str | None:
    if parameter.kind == CursorKind.TEMPLATE_NON_TYPE_PARAMETER:
        return "2" if re.search(r"int|long", parameter.type.get_canonical().spelling) else None
    return samples.argument(parameter.spelling, uses)


def instance_of(template: Cursor, name: str) -> str:
    """With defaults where it has them. A parameter with no telling name gets double."""
    arguments = []
    for parameter in template_parameters(template):
        if has_token(parameter, "=", "...") and parameter.spelling != "T":
            break
        arguments.append(sample_for(parameter) or "double")
    return f"{name}<{', '.join(arguments)}>"


def calls(function: Cursor) -> Iterator[tuple[list[str], list[str]]]:
    """Template arguments and arguments' types: with all arguments, and with no default ones.

    Nothing, if a template parameter has no sample. A pack of template arguments is empty, and
    a pack of arguments has one.
    """
    types = [each.spelling for each in function.type.get_canonical().argument_types()]
    parameters = [child for child in function.get_children() if child.kind == CursorKind.PARM_DECL]
    parameters = parameters[-len(types) :] if types else []
    if (
        types
        and parameters
        and "enable_if" in parameters[-1].type.spelling
        and has_token(parameters[-1], "=")
    ):
        types.pop()  # it only constrains the template
        parameters.pop()
    result = function.type.get_canonical().get_result().spelling
    explicit: list[str] = []
    is_leading = True
    for index, parameter in enumerate(template_parameters(function)):
        mention = rf"(type|value)-parameter-0-{index}\b"
        if parameter.kind == CursorKind.TEMPLATE_NON_TYPE_PARAMETER and parameter.spelling:
            mention += rf"|\b{parameter.spelling}\b"
        types = [re.sub(mention, "@", each) for each in types]
        sample = sample_for(
            parameter, " ".join([function.spelling, *types, re.sub(mention, "@", result)])
        )
        types = [re.sub(r"(, )?@\.\.\.(?=>)", "", each) for each in types]
        if not any("@" in each for each in types):
            is_leading = is_leading and not has_token(parameter, "=", "...")
            if is_leading and sample is not None:
                explicit.append(sample)
            continue
        if sample is None:
            return
        is_leading = False
        if parameter.kind == CursorKind.TEMPLATE_TYPE_PARAMETER:
            sample = f"std::type_identity_t<{sample}>"
        types = [each.replace("@", sample) for each in types]
    types = [each.removesuffix("...").replace("&)[]", "&)[2]") for each in types]
    yield explicit, types
    required = sum(not has_token(parameter, "=") for parameter in parameters)
    if required < len(parameters) == len(types):
        yield explicit, types[:required]


def expression(callee: str, owner: str, explicit: list[str], types: list[str]) -> str:
    """A call of `callee`, which is a member if there is an `owner`. Operators are infix."""
    values = [f"sample::value<{each}>()" for each in ([f"{owner}&"] if owner else []) + types]
    symbol = re.fullmatch(r".*\boperator ?([^\w (]+)", callee)
    if symbol and symbol[1] not in ("[]", "->") and len(values) <= 2:
        return f" {symbol[1]} ".join(values if len(values) == 2 else ["", *values])
    if explicit:
        callee += f"<{', '.join(explicit)}>"
    if owner:
        callee = f"{values.pop(0)}.{callee}"
    return f"{callee}({', '.join(values)})"
