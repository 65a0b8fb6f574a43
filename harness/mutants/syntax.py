"""As much of C's syntax as the generator needs. It relies on clang-format's layout."""

import re
from collections.abc import Iterator
from typing import NamedTuple

NOT_CODE = re.compile(r'/\*.*?\*/|"(?:\\.|[^"\\])*"|^#(?:\\\n|[^\n])*', re.S | re.M)
FUNCTION = re.compile(
    r"^(?:__attribute__\(\(\w+\)\)\s)?(\w[^;{}=]*?)(\w+)\([^;{}]*\) \{\n.*?^\}", re.S | re.M
)
STATEMENT_START = re.compile(r"(?<=[;{}:]) *\n[ \n]*(?=[\w(*+-])")
KEYWORD = re.compile(r"(if|while|for|do|switch|case|default|return|goto)\b")
COMPOUND = re.compile(r"(if|while|for|do|switch)\b")
LABEL = re.compile(r"case\b|\w+:")
DECLARATION = re.compile(r"\w+ \**(\w|\(\*)")


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Function(NamedTuple):
    name: str
    returns: str
    body: Span


def code_of(source: str) -> str:
    """The source with blanks in place of comments, strings and directives."""
    return NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)


def signature(function: re.Match[str]) -> tuple[str, str]:
    """Its name and the type that it returns."""
    routine = re.match(r"KONT_(?:ROUTINE|_COLLECTOR)\((\w+)", function[0])
    return (routine[1], "kont_result") if routine else (function[2], function[1].strip())


def functions(code: str) -> list[Function]:
    return [
        Function(*signature(match), Span(code.index("{", match.end(2)), match.end()))
        for match in FUNCTION.finditer(code)
    ]


def scan(code: str, start: int, stops: str, step: int = 1) -> int:
    """Where one of the stops, or a bracket without its partner, first stands outside brackets."""
    opening, closing = ("([{", ")]}") if step > 0 else (")]}", "([{")
    depth = 0
    at = start
    while depth or code[at] not in stops + closing:
        depth += (code[at] in opening) - (code[at] in closing)
        at += step
    return at


def trimmed(code: str, start: int, end: int) -> Span:
    text = code[start:end]
    return Span(end - len(text.lstrip()), start + len(text.rstrip()))


def statements(code: str, body: Span) -> Iterator[Span]:
    """Expressions, `break` and `continue` that stand as statements, without the semicolon."""
    done = body.start
    for match in STATEMENT_START.finditer(code, *body):
        start = match.end()
        if start < done or KEYWORD.match(code, start):
            continue
        done = scan(code, start, ";")
        if code[done] == ";" and not DECLARATION.match(code, start):
            yield Span(start, done)


def steps(code: str, body: Span) -> Iterator[int]:
    """Where a statement could be put before each statement or declaration."""
    done = body.start
    for match in STATEMENT_START.finditer(code, *body):
        if match.end() < done or LABEL.match(code, match.end()):
            continue
        yield match.start()
        done = scan(code, match.end(), "{" if COMPOUND.match(code, match.end()) else ";")


def returned(code: str, body: Span) -> Iterator[Span]:
    for match in re.compile(r"\breturn ").finditer(code, *body):
        yield Span(match.end(), scan(code, match.end(), ";"))


def conditions(code: str, body: Span) -> Iterator[Span]:
    """Those of if, while, for and ?:."""
    for match in re.compile(r"\b(if|while|for) \(|\?").finditer(code, *body):
        if match[1]:
            start = scan(code, match.end(), ";") + 1 if match[1] == "for" else match.end()
            span = trimmed(code, start, scan(code, start, ";"))
        else:
            start = scan(code, match.start() - 1, ";,?:}", -1) + 1
            before = re.match(r"\s*return\b|[^()]*?\s[-+|&]?=\s", code[start : match.start()])
            span = trimmed(code, start + (before.end() if before else 0), match.start())
        if span.start < span.end:
            yield span


def enumerations(code: str) -> Iterator[list[str]]:
    """The members of each enum that gives them no values."""
    for match in re.finditer(r"\benum (?:\w+ )?\{([^=}]*)\}", code):
        yield re.findall(r"\w+", match[1])
