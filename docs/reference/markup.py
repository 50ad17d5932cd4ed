"""Turns a plain comment into Doxygen's markup, on one line."""

import itertools
import re

SPECIAL = re.compile(r'[\\@&$#<>%"|]|::|--+')


def escaped(text: str) -> str:
    text = SPECIAL.sub(lambda match: "\\" + match[0], text)
    return text.replace("*", "&lowast;" if "/" in text else "*")


def prose(text: str) -> str:
    pieces = text.split("`")
    pieces[::2] = [re.sub(r"\*|\b_", r"\\\g<0>", escaped(piece)) for piece in pieces[::2]]
    pieces[1::2] = [piece.replace("*/", "* /").replace("/*", "/ *") for piece in pieces[1::2]]
    return "`".join(pieces)


def paragraph(text: str) -> str:
    """Indented lines keep their layout, and the others flow."""
    parts = []
    for is_indented, lines in itertools.groupby(text.split("\n"), lambda line: line[:1] == " "):
        if is_indented:
            rows = (escaped(line.replace("`", "")).replace(" ", "&nbsp;") for line in lines)
            parts.append(f"<br><tt>{'<br>'.join(rows)}</tt><br>")
        else:
            parts.append(prose(" ".join(lines)))
    return " ".join(parts)


def markup(comment: str) -> str:
    """The first paragraph stands in lists, and any others on the name's own page."""
    first, *others = (paragraph(text) for text in comment.rstrip().split("\n\n"))
    return f"\\brief {first or '&nbsp;'}" + (
        f" \\details {' <p> '.join(others)}" if others else ""
    )
