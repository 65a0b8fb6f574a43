"""Write what each case exercises, for triage: see docs/triage.md.

A trait is a word of a twin, or a path in libkont: an edge between two basic blocks, or a call of
one function within another. The file lists the `cases` from the simplest on, each with its traits
as the bits of a hexadecimal string, and the `requirements` from the most basic on.
"""

import argparse
import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, reduce
from operator import and_, or_
from pathlib import Path
from typing import Any

from tools.export.scan import code_only, identifiers

LEAST_WITNESSES = 3  # recorded cases, to say what a word, a capability or a folder implies

Case = dict[str, Any]


def recorded(recorder: Path, adapter: Path) -> dict[str, str]:
    """For each case that could be recorded, the recorder's letter for each path."""
    lines = subprocess.check_output([recorder, adapter], text=True).splitlines()
    rows = dict(line.split(" ") for line in lines if not line.startswith("kcts: "))
    width = max(map(len, rows.values()), default=0)
    return {name: row.ljust(width, "-") for name, row in rows.items()}


def without_repeats(rows: dict[str, str]) -> tuple[dict[str, int], int]:
    """Paths that the same cases take are one trait. Returns the rows as sets, and their width."""
    flat = "".join(rows.values()).translate(str.maketrans("-en", "011"))
    width = len(flat) // max(len(rows), 1)
    columns = dict.fromkeys(flat[path::width] for path in range(width))
    flat = "".join(columns)
    return {name: int(flat[n :: len(rows)], 2) for n, name in enumerate(rows)}, len(columns)


@cache
def lines_of(file: str) -> list[str]:
    return code_only(Path(file).read_text(encoding="utf-8")).split("\n")


def words_of(cases: list[Case]) -> dict[str, set[str]]:
    """The features and the words of each twin, but for words that only one file's cases have."""
    words = {}
    files = defaultdict(set)
    for case in cases:
        lines = (lines_of(file)[first - 1 : last] for file, first, last in case["code"]["twin"])
        words[case["id"]] = {f"#{feature}" for feature in case["features"]}.union(
            identifiers("\n".join(line for span in lines for line in span))
        )
        for word in words[case["id"]]:
            files[word].add(case["row"]["file"])
    return {name: {word for word in own if len(files[word]) > 1} for name, own in words.items()}


def labels_of(case: Case, words: Iterable[str]) -> set[tuple[str, str]]:
    topic, folder, *_ = case["id"].split("/")
    return {
        *(("folder", name) for name in (topic, f"{topic}/{folder}")),
        *(("rule", rule) for rule in case["spec"] + case["observed"]),
        *(("need", need) for need in case["needs"]),
        *(("word", word) for word in words),
    }


def inferred(paths: dict[str, int], labels: dict[str, set[tuple[str, str]]]) -> dict[str, int]:
    """A case with no record gets the paths that all recorded cases with one of its labels take."""
    witnesses = defaultdict(list)
    for name, taken in paths.items():
        for label in labels[name]:
            witnesses[label].append(taken)
    implied = {
        label: reduce(and_, sets)
        for label, sets in witnesses.items()
        if len(sets) >= LEAST_WITNESSES or label[0] == "rule"
    }
    return {
        name: reduce(or_, (implied.get(label, 0) for label in own))
        for name, own in labels.items()
        if name not in paths
    }


def traits_of(cases: list[Case], rows: dict[str, str]) -> list[dict[str, Any]]:
    words = words_of(cases)
    paths, width = without_repeats(rows)
    paths |= inferred(paths, {case["id"]: labels_of(case, words[case["id"]]) for case in cases})
    bit = {word: 1 << n for n, word in enumerate(sorted(set().union(*words.values())), width)}
    traits = {name: paths[name] + sum(map(bit.__getitem__, own)) for name, own in words.items()}
    digits = (width + len(bit) + 3) // 4

    def intricacy(name: str) -> tuple[bool, int, str]:
        return name not in rows, rows.get(name, "").count("e") or traits[name].bit_count(), name

    # The words of a case on the compiler are what it exercises, so it lacks no record.
    unrecorded = {case["id"] for case in cases if case["machine"]} - rows.keys()
    return [
        {"id": name, "inferred": name in unrecorded, "traits": f"{traits[name]:0{digits}x}"}
        for name in sorted(traits, key=intricacy)
    ]


def basic_first(requirements: list[dict[str, Any]]) -> list[str]:
    """The spec's index lists its topics layer by layer, and a topic begins with its basics."""
    index = re.findall(r"\]\((\w+)\.md\)", Path("spec/README.md").read_text(encoding="utf-8"))
    topics = [*index, *(each["topic"] for each in requirements)]
    ordered = sorted(requirements, key=lambda each: (topics.index(each["topic"]), each["line"]))
    return [each["id"] for each in ordered]


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools.traits", description=__doc__)
    for name in ("catalog", "recorder", "adapter", "output"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    catalog = json.loads(arguments.catalog.read_bytes())
    examples = [case for case in catalog["cases"] if not case["plan"]]
    cases = traits_of(examples, recorded(arguments.recorder, arguments.adapter))
    requirements = basic_first(catalog["requirements"])
    arguments.output.write_text(json.dumps({"cases": cases, "requirements": requirements}))


if __name__ == "__main__":
    main()
