"""The mutants that no case could kill, each with its written reason."""

from pathlib import Path

FILE = Path(__file__).with_name("excluded.txt")
GUARDED = "Only a misuse shows it: the check of an argument comes later, or that for NULL is gone."
SAME_CODE = "Equivalent: the compiler makes the same object code of it."


def parse(text: str, names: set[str]) -> dict[str, str]:
    """The reason for each name. A paragraph is its reason, in lines with #, and then the names."""
    reasons = {}
    reason: list[str] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line:
            reason = []
        elif line.startswith("#"):
            reason.append(line[1:].strip())
        elif not reason:
            raise ValueError(f"{FILE.name}:{number}: no reason is given for '{line}'")
        elif line not in names:
            raise ValueError(f"{FILE.name}:{number}: there is no mutant '{line}'")
        else:
            reasons[line] = " ".join(reason)
    return reasons
