"""Finds the paths of the reference that only a failed allocation or a misuse takes."""

import re
from typing import NamedTuple

GUARD = re.compile(r"KONT__(OOM|MISUSE)\(")
GIVEN = re.compile(r"KONT__NEW_FLOW\(|KONT__GIVEN_\w+\(")  # whose only branches are guards
CHECK = re.compile(r"(?m)^ +KONT__CHECK\w*\([^;]*;")


class Guards(NamedTuple):
    conditions: set[int]  # lines that test for one, counted from 1
    bodies: set[int]  # lines that run only if it is found
    checks: set[int]  # lines of a statement that only stops the program after a misuse


def is_only_guards(condition: str) -> bool:
    """Whether each alternative of the condition needs a guard to hold."""
    flat = GUARD.sub("GUARD(", condition)
    while (flatter := re.sub(r"\([^()]*\)", "", flat)) != flat:
        flat = flatter
    return all(re.search(r"(?<!!)GUARD", alternative) for alternative in flat.split("||"))


def find_guards(source: str) -> Guards:
    """Relies on clang-format: a block closes at the indentation of the line that opens it."""

    def lines(start: int, end: int) -> range:
        return range(source.count("\n", 0, start) + 1, source.count("\n", 0, end - 1) + 2)

    def lines_of(pattern: re.Pattern[str]) -> set[int]:
        return {line for match in pattern.finditer(source) for line in lines(*match.span())}

    guards = Guards(lines_of(GUARD) | lines_of(GIVEN) | lines_of(CHECK), set(), lines_of(CHECK))
    statement = (
        r"(?m)^( *)(?:\} else )?if \(([^{};]*)\) \{(?: /\*.*\*/)?\n(?=((?:\n|\1 .*\n|\w+:\n)+))"
    )
    for match in re.finditer(statement, source):
        if is_only_guards(match[2]):
            guards.bodies.update(lines(*match.span(3)))
    return guards
