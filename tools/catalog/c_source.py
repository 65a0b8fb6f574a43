"""Reads a C file of cases/ as its top-level declarations. It relies on clang-format's layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_COMMENT_OR_LITERAL = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'""", re.DOTALL
)
# A directive, or else a line in column 0 with the lines that are indented under it or close it.
_ITEM = re.compile(
    r"^#(?:.*\\\n)*.*|^\w.*(?:\s*\n(?:[ {}].*|\w+:.*|#(?:if|el|endif).*(?=\n )))*", re.M
)
_MEMBER = re.compile(r"(?:->|\.)\w+")
_WORD = re.compile(r"\b[A-Za-z_]\w*")
_TYPE = re.compile(r"\b(?:struct|union|enum) (\w+) \{")
_CONSTANTS = re.compile(r"\benum\b[\w ]*\{([^}]*)\}")


@dataclass(frozen=True)
class CDeclaration:
    start: int  # of the comment above it, if there is one
    code_start: int
    end: int
    kind: str  # function, prototype or other
    static: bool
    names: list[str]
    uses: list[str]


def code_only(text: str) -> str:
    """The text with comments and literals blanked, and each character in its place."""
    return _COMMENT_OR_LITERAL.sub(
        lambda match: "\n".join(" " * len(line) for line in match[0].split("\n")), text
    )


def words_in(code: str) -> list[str]:
    """In order, once each, and without members, as in `f->n` and `{.arity = 1}`."""
    return list(dict.fromkeys(_WORD.findall(_MEMBER.sub("", code))))


def declarations(text: str, code: str) -> Iterator[CDeclaration]:
    """`code` is `code_only(text)`. Offsets count characters."""
    previous_end = 0
    for item in _ITEM.finditer(code):
        own = item[0].rstrip()
        # What stands between the last blank line and the item can only be its comment.
        above = re.split(r"\n\n(?=\S|\Z)", text[previous_end : item.start()])[-1]
        start = item.start() - len(above.lstrip())
        previous_end = text.find("\n", item.start() + len(own)) % (len(text) + 1)
        kind, names = _declared(own)
        yield CDeclaration(
            start, item.start(), previous_end, kind, own.startswith("static"), names, words_in(own)
        )


def _declared(code: str) -> tuple[str, list[str]]:
    if code.startswith("#"):
        return "other", re.findall(r"^#define (\w+)", code)
    if function := re.match(r"(?!typedef)[\w *]+?[ *](\w+)\((?!\*)", code):
        return "function" if code.endswith("}") else "prototype", [function[1]]
    names = _TYPE.findall(code) + re.findall(r"^[\w *]+\(\*(?:const )?(\w+)", code)
    for constants in _CONSTANTS.findall(code):
        names += re.findall(r"(?:^|,)\s*(\w+)", constants)
    count = 1
    while count:
        code, count = re.subn(r"\([^()]*\)|\{[^{}]*\}|\[[^][]*\]", "", code)
    names += re.findall(r"(\w+)\s*[,;]", re.sub(r"=[^,;]*", "", code))
    return "other", [name for name in names if name != "enum"]


def row_head(text: str, code: str, case_id: str) -> tuple[int, int]:
    """Where the case's row starts, and where it ends but for its log."""
    start = code.rindex("{", 0, text.index(f'"{case_id}"'))
    depth = 0
    for brace in re.compile("[{}]").finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            break
    return start, start + len(code[start : brace.start()].rstrip(", \n"))
