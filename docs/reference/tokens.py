"""C++ as a tree of tokens, in which a pair of brackets is one token."""

import re
from dataclasses import dataclass, field

TOKEN = re.compile(
    r"""(\s*)(/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.']*|\w+"""
    r"""|::|->|\.\.\.|&&|\|\||<=>|<<|[<>=!]=|\S)"""
)
CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass
class Token:
    text: str
    line: int
    last_line: int
    is_spaced: bool
    inside: list["Token"] = field(default_factory=list)

    @property
    def is_word(self) -> bool:
        return self.text.isidentifier()

    @property
    def is_comment(self) -> bool:
        return self.text.startswith("/*")


def tokenize(lines: list[tuple[int, str]]) -> list[Token]:
    """The tokens of numbered lines of preprocessed code."""
    brackets = [Token("", 0, 0, False)]
    for number, line in lines:
        for space, text in TOKEN.findall(" " + line):
            if text in CLOSERS.values():
                brackets.pop().last_line = number
                continue
            token = Token(text, number, number, bool(space))
            brackets[-1].inside.append(token)
            if text in CLOSERS:
                brackets.append(token)
    return brackets[0].inside


def spell(tokens: list[Token]) -> str:
    """The tokens as one line. A parameter whose name is commented out gets it back."""
    text = ""
    for token in tokens:
        text += " " * token.is_spaced + (token.text[2:-2] if token.is_comment else token.text)
        if token.text in CLOSERS:
            text += spell(token.inside) + CLOSERS[token.text]
    return text.strip()


def after_angles(tokens: list[Token], at: int) -> int:
    """The position after the template arguments or parameters that open at `at`."""
    depth = 0
    for position in range(at, len(tokens)):
        depth += {"<": 1, ">": -1}.get(tokens[position].text, 0)
        if depth == 0:
            return position + 1
    raise SyntaxError(f"{tokens[at].line}: this < is not closed")


def after_name(tokens: list[Token], at: int) -> int:
    """The position after a name that may be qualified and have template arguments."""
    while True:
        while tokens[at].text in ("::", "template", "typename"):
            at += 1
        at += 1
        if at < len(tokens) and tokens[at].text == "<":
            at = after_angles(tokens, at)
        if at == len(tokens) or tokens[at].text != "::":
            return at


def after_requires(tokens: list[Token], at: int) -> int:
    """The position after the requires clause at `at`, if one is there."""
    if tokens[at].text != "requires":
        return at
    while True:
        at += 1
        if tokens[at].text == "requires":
            at += 3 if tokens[at + 1].text == "(" else 2
        else:
            at = at + 1 if tokens[at].text == "(" else after_name(tokens, at)
        if tokens[at].text not in ("&&", "||"):
            return at


def split_at_commas(tokens: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += {"<": 1, ">": -1}.get(token.text, 0)
        if token.text == "," and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]
