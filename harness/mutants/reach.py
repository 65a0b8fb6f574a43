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


def lines_of(case: str) -> set[Line]:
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
        for original in objects.glob("ref/src/*/*.gcno"):
            notes.append(scratch / original.relative_to(objects))
            notes[-1].parent.mkdir(parents=True, exist_ok=True)
            notes[-1].symlink_to(original)
        report = subprocess.check_output(["gcov", "--json-format", "--stdout", *notes])
    return {
        (file["file"], line["line_number"])
        for document in report.splitlines()
        for file in json.loads(document)["files"]
        for line in file["lines"]
        if line["count"]
    }


class Reach:
    def __init__(self, cases: list[str], pool: Executor) -> None:
        self._all = cases
        self._cases: dict[Line, list[str]] = defaultdict(list)
        for case, lines in zip(cases, pool.map(lines_of, cases), strict=True):
            for line in lines:
                self._cases[line].append(case)

    def cases(self, file: str, lines: range) -> list[str]:
        """All, if gcov saw none: the lines may hold data, or a part of a longer statement."""
        found = {case for line in lines for case in self._cases.get((file, line), ())}
        return sorted(found) or self._all
