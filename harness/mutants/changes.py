"""Which functions of the reference a patch changes."""

import re
from difflib import ndiff
from pathlib import Path

from harness.mutants import syntax
from harness.mutants.workshop import Copy

# Outside functions, only such a new line can change what an unchanged function does.
REACHES_FAR = re.compile(r"#\s*(?!include)|\s.*=")


def parts(source: str) -> tuple[dict[str, int], list[str]]:
    """The text of each function with the line on which its body opens, and the other lines."""
    source = re.sub(r"(?s)/\*.*?\*/", lambda match: "\n" * match[0].count("\n"), source)
    functions, rest, done = {}, "", 0
    for match in syntax.FUNCTION.finditer(code := syntax.code_of(source)):
        opening = code.index("{", match.end(2))
        functions[source[match.start() : match.end()]] = code.count("\n", 0, opening) + 1
        rest += source[done : match.start()]
        done = match.end()
    return functions, [line.rstrip() for line in (rest + source[done:]).split("\n") if line.strip()]


def changed_in(before: str, after: str) -> list[int] | None:
    """A line of each function that differs. None if data, a type or a macro does, in a way that
    the others could show."""
    (old, old_rest), (new, new_rest) = parts(before), parts(after)
    for line in ndiff(old_rest, new_rest):
        if line[0] == "-" or (line[0] == "+" and REACHES_FAR.match(line, 2)):
            return None
    return [line for text, line in old.items() if text not in new]


def changed_functions(copy: Copy) -> list[tuple[str, int]] | None:
    """The same for a whole copy, each with its file."""
    found = []
    for file in copy.changed():
        lines = changed_in(Path(file).read_text(), (copy.root / file).read_text())
        if lines is None or (lines and not file.startswith("ref/src/")):
            return None
        found += [(file, line) for line in lines]
    return found
