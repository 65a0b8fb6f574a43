"""Which cases run each line of the reference, by gcov."""

import json
import os
import subprocess
import tempfile
from collections import defaultdict
from concurrent.futures import Executor
from pathlib import Path

BUILD = Path("build/coverage")

Line = tuple[str, int]


def counts_of(case: str) -> dict[Line, int]:
    objects = (BUILD / "obj").resolve()
    with tempfile.TemporaryDirectory() as scratch:
        strip = str(len(objects.parts) - 1)
        subprocess.run(
            [BUILD / "kcts-host", BUILD / "adapters/libkont.so", case],
            env=os.environ | {"GCOV_PREFIX": scratch, "GCOV_PREFIX_STRIP": strip},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        notes = []
        for original in objects.glob("ref/src/*.gcno"):
            notes.append(scratch / original.relative_to(objects))
            notes[-1].symlink_to(original)
        report = subprocess.check_output(["gcov", "--json-format", "--stdout", *notes])
    counts: dict[Line, int] = defaultdict(int)
    for document in report.splitlines():
        for file in json.loads(document)["files"]:
            for line in file["lines"]:
                counts[file["file"], line["line_number"]] += line["count"]
    return counts


class Reach:
    def __init__(self, cases: list[str], pool: Executor) -> None:
        self._all = cases
        self._cases: dict[Line, set[str]] = {}
        for case, counts in zip(cases, pool.map(counts_of, cases), strict=True):
            for line, count in counts.items():
                self._cases.setdefault(line, set()).update([case] if count else [])

    def cases(self, file: str, lines: range) -> list[str]:
        """All cases, if gcov counts none of these lines: they hold data, or part of a statement."""
        found = [self._cases[file, line] for line in lines if (file, line) in self._cases]
        return sorted(set.union(*found)) if found else self._all
