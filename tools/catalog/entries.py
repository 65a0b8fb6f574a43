"""Describes the entries of a driver, from the rows of entries.h and the words of the headers."""

import re
from pathlib import Path
from typing import Any

HEADERS = ("harness/include/kcts", "harness/bridge")
MEMBER = re.compile(r"(?:/\*((?:(?!\*/).)*)\*/\s*)?kcts_result \(\*(\w+)\)\(([^)]*)\);", re.S)
TABLE = re.compile(r"typedef struct kcts_(\w+) \{(.*?)\n\}", re.S)
OWN = re.compile(r"/\* \(([\w, ]*)\) ((?:(?!\*/).)*)\*/[\s\\]*X\((\w+),", re.S)

# Where an argument has another form on the wire than in C.
ON_THE_WIRE = {
    "DISPATCH": "dispatch, is_dispatch_needed",
    "CLOCK": "schedule_resume_after_delay, invoke_on_timeout",
    "CLAUSES": "[clauses]",
}
RESULTS = {
    "IGNORED": "",
    "FINISH": "",
    "OUTCOME": " -> value",
    "COUNT": " -> number",
    "ELEMENTS": " -> list",
}


def plain(comment: str) -> str:
    return " ".join(word for word in comment.split() if word not in ("*", "\\"))


def declarations(root: Path) -> dict[str, tuple[list[str], str]]:
    """The names of each entry's parameters, and its comment."""
    text = "".join(
        path.read_text() for each in HEADERS for path in sorted((root / each).glob("*.h"))
    )
    found = {
        f"{table.replace('_', '-')}.{name}": (
            re.findall(r"(\w+)\s*(?:,|$)", parameters),
            plain(comment),
        )
        for table, body in TABLE.findall(text)
        for comment, name, parameters in MEMBER.findall(body)
    }
    return found | {
        f"bridge.{name}": (re.findall(r"\w+", parameters), plain(comment))
        for parameters, comment, name in OWN.findall(text)
    }


def argument(name: str, kind: str) -> str:
    if kind == "HANDLES":
        return f"[{name}]"
    return ON_THE_WIRE.get(kind, name)


def describe_entries(root: Path, rows: list[dict[str, Any]]) -> list[dict[str, str]]:
    declared = declarations(root)
    described = []
    for row in rows:
        names, comment = declared[row["name"]]
        kinds = row["parameters"]
        arguments = [
            argument(names[i], kind)
            for i, kind in enumerate(kinds)
            if kind not in ("FRAME", "BUILDER") and kinds[i - 1 : i] != ["HANDLES"]
        ]
        way = "await" if "FRAME" in kinds else "clause" if "BUILDER" in kinds else "call"
        result = RESULTS.get(row["result"], f" -> {row['result'].lower().replace('_', ' ')}")
        form = f"{row['name']}({', '.join(arguments)}){result}"
        described.append({"name": row["name"], "way": way, "form": form, "comment": comment})
    return described
