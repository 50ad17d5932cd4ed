"""Separates a header's comments from its code, and says which comment stands by which line."""

import re

LEXEME = re.compile(
    r"""^[ \t]*\#[ \t]*define(?:\\\n|(?!//).)*"""  # comments in a macro belong to its expansions
    r"""|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'|/\*\w+\*/"""
    r"""|(?P<comment>//.*|/\*(?s:.*?)\*/)""",
    re.MULTILINE,
)
FOR_TOOLS = re.compile(r"\s*(NOLINT|clang-format o|namespace\b[ \w:]*$)")


def text_of(comment: str) -> list[str]:
    """A comment's lines, without its marks."""
    if comment.startswith("//"):
        return [comment[2:].removeprefix(" ")]
    return [re.sub(r"^\s*\*( |$)|^\s+", "", line).rstrip() for line in comment[2:-2].split("\n")]


class Source:
    """A header. Lines count from 1, and `code` has the same lines as the text."""

    def __init__(self, text: str) -> None:
        self.own_lines: dict[int, str] = {}
        self.trailing: dict[int, str] = {}
        self.blank = {n for n, line in enumerate(text.split("\n"), 1) if not line.strip()}
        self.code = LEXEME.sub(self._take_comment, text)

    def _take_comment(self, match: re.Match[str]) -> str:
        if not match["comment"]:
            return match[0]
        before = match.string[: match.start()]
        line = before.count("\n") + 1
        lines = text_of(match[0])
        if not FOR_TOOLS.match(lines[0]):
            if before.rpartition("\n")[2].strip():
                self.trailing[line] = "\n".join(lines)
            else:
                self.own_lines.update(enumerate(lines, line))
        return "\n" * (len(lines) - 1)

    def _comment_ending_at(self, last: int) -> str:
        first = last
        while first - 1 in self.own_lines:
            first -= 1
        return "\n".join(self.own_lines[line] for line in range(first, last + 1))

    def description(self) -> str:
        """The comment at the top of the file."""
        last = 0
        while last + 1 in self.own_lines:
            last += 1
        return self._comment_ending_at(last) if last else ""

    def paragraph(self, line: int, previous_line: int, previous: str) -> str:
        """The comment over the paragraph of `line`. Up to `previous_line` it was `previous`."""
        for above in range(line - 1, previous_line, -1):
            if above in self.own_lines:
                text = self._comment_ending_at(above)
                is_description = text.count("\n") + 1 == above
                return "" if is_description else text
            if above in self.blank:
                return ""
        return previous
