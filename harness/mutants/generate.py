"""Every mechanical mutant of a set of C files."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from harness.mutants import syntax
from harness.mutants.syntax import Function, Span
from tools.guards import find_guards

CALL = re.compile(r"[\w.>-]+\(.*\)", re.S)
# `make check-package` tries each of these. A loss of any other check is for ref/tests to see.
NULL_CHECK = "KONT__CHECK_GIVEN"
OPPOSITE = {"true": "false", "false": "true"}

Change = tuple[str, Span, str]  # the operator, what it replaces, and with what


@dataclass(frozen=True)
class Mutant:
    name: str  # FILE FUNCTION OPERATOR TEXT, which edits elsewhere in the file do not change
    file: str
    lines: range
    operator: str
    before: str
    after: str
    guarded: bool  # it only delays the check of an argument, or drops one for NULL
    source: str  # the whole file, mutated


def neighbours(codes: list[str]) -> dict[str, str]:
    """For each member of an enum, the next one; for the last, the one before."""
    return {
        member: other
        for code in codes
        for members in syntax.enumerations(code)
        if len(members) > 1
        for member, other in zip(members, [*members[1:], members[-2]], strict=True)
    }


def constants(code: str, within: Span, members: dict[str, str]) -> Iterator[Change]:
    for word in re.compile(r"(?<!case )\b\w+\b").finditer(code, *within):
        number = str(int(word[0]) + 1) if word[0].isdecimal() else None
        if other := number or OPPOSITE.get(word[0]) or members.get(word[0]):
            yield "constant", Span(*word.span()), other


def other_value(returns: str, value: str) -> str | None:
    """What to return instead. The expression is still evaluated."""
    if returns.endswith("bool"):
        return None if value in OPPOSITE else f"!({value})"
    if returns.endswith("kont_result"):
        unit = "kont_success(kont_unit())"
        return "kont_success(kont_null())" if value == unit else f"(void)({value}), {unit}"
    if returns.endswith("*"):
        return None if value == "NULL" else f"(void)({value}), NULL"
    return None


def changes_in(source: str, code: str, function: Function) -> Iterator[Change]:
    for span in syntax.conditions(code, function.body):
        if span.of(code) not in OPPOSITE:
            yield "negate", span, f"!({span.of(source)})"
    statements = list(syntax.statements(code, function.body))
    for span in statements:
        if not span.of(code).startswith("(void)"):
            yield "drop", span, ""
    for first, second in pairwise(statements):
        adjacent = code[first.end : second.start].strip() == ";"
        if adjacent and all(CALL.fullmatch(span.of(code)) for span in (first, second)):
            yield "swap", Span(first.start, second.end), f"{second.of(source)}; {first.of(source)}"
    for span in syntax.returned(code, function.body):
        if other := other_value(function.returns, span.of(source)):
            yield "return", span, other


def changes(source: str, members: dict[str, str]) -> Iterator[tuple[str, Change]]:
    """Each change with the name of the function, or of the initialized variable, that it is in."""
    code = syntax.code_of(source)
    for function in syntax.functions(code):
        for change in (
            *changes_in(source, code, function),
            *constants(code, function.body, members),
        ):
            yield function.name, change
    for match in re.finditer(r"(?m)^\w[^(){};=]*?(\w+) =([^;]*);", code):
        for change in constants(code, Span(*match.span(2)), members):
            yield match[1], change


def one_line(text: str) -> str:
    return " ".join(re.sub(r"(?s)/\*.*?\*/", "", text).split())


def mutants_of(file: str, source: str, members: dict[str, str]) -> Iterator[Mutant]:
    checks = find_guards(source).checks
    seen: Counter[str] = Counter()
    for place, (operator, span, after) in changes(source, members):
        before = one_line(span.of(source))
        name = f"{Path(file).name} {place} {operator} {before}"
        seen[name] += 1
        first, last = (source.count("\n", 0, at) + 1 for at in span)
        is_mild = operator == "swap" or (operator == "drop" and before.startswith(NULL_CHECK))
        yield Mutant(
            name=name if seen[name] == 1 else f"{name} #{seen[name]}",
            file=file,
            lines=range(first, last + 1),
            operator=operator,
            before=before,
            after=one_line(after),
            guarded=is_mild and first in checks,
            source=source[: span.start] + after + source[span.end :],
        )


def generate(sources: dict[str, str]) -> list[Mutant]:
    """Given each file's path and text."""
    codes = {file: syntax.code_of(source) for file, source in sources.items()}
    headers = [code for file, code in codes.items() if file.endswith(".h")]
    return [
        mutant
        for file, source in sources.items()
        for mutant in mutants_of(file, source, neighbours([*headers, codes[file]]))
    ]
