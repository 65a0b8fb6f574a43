"""Measure ref/src under the corpus alone and under all tests, in a build with --coverage."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tools.guards import find_guards

# In per cent: up to half a point under the figures of a busy machine, where races reach less.
FLOORS = {("corpus", "lines"): 96.2, ("corpus", "branches"): 86.6, ("all", "all_lines"): 99.4}
GUARDED_LIMIT = 4  # percent of the lines

Figures = dict[str, dict[str, int]]


def run(*command: str | Path) -> None:
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    if done.returncode:
        sys.exit(f"{done.stdout}{command[0]} exited with status {done.returncode}")


def capture(build: Path, folder: Path, scope: str) -> str:
    """Writes lcov's pages for what has run so far, and returns its tracefile."""
    old = re.search(r"version 1\.", subprocess.check_output(["lcov", "--version"], text=True))
    branches = ["--rc", "lcov_branch_coverage=1"] if old else ["--branch-coverage"]
    trace = folder / f"{scope}.info"
    run(
        "lcov",
        *branches,
        "--capture",
        "--directory",
        build / "obj/ref/src",
        "--base-directory",
        ".",
        "--output-file",
        trace,
    )
    run("lcov", *branches, "--extract", trace, "*/ref/src/*", "--output-file", trace)
    run(
        "genhtml",
        "--branch-coverage",
        "--prefix",
        Path.cwd(),
        "--title",
        f"libkont, {scope}",
        "--output-directory",
        folder / scope,
        trace,
    )
    return trace.read_text()


def count(trace: str) -> Figures:
    """`lines` and `branches` leave out the guards; `all_lines` and `all_branches` do not."""
    figures = {
        key: {"hit": 0, "total": 0} for key in ("lines", "branches", "all_lines", "all_branches")
    }
    for record in trace.splitlines():
        tag, _, value = record.partition(":")
        if tag == "SF":
            guards = find_guards(Path(value).read_text())
        elif tag in ("DA", "BRDA"):
            fields = value.split(",")
            line = int(fields[0])
            key, times = ("lines", fields[1]) if tag == "DA" else ("branches", fields[-1])
            guarded = line in guards.bodies or (tag == "BRDA" and line in guards.conditions)
            for name in [f"all_{key}"] if guarded else [f"all_{key}", key]:
                figures[name]["total"] += 1
                figures[name]["hit"] += times not in ("0", "-")
    return figures


def shortfalls(summary: dict[str, Figures]) -> list[str]:
    found = [
        f"{scope} {key} are under the floor of {floor}%"
        for (scope, key), floor in FLOORS.items()
        if 100 * summary[scope][key]["hit"] < floor * max(summary[scope][key]["total"], 1)
    ]
    lines, all_lines = (summary["all"][key]["total"] for key in ("lines", "all_lines"))
    if 100 * (all_lines - lines) >= GUARDED_LIMIT * all_lines:
        found.append(
            f"guards are {all_lines - lines} of {all_lines} lines: {GUARDED_LIMIT}% or more"
        )
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    build = parser.parse_args().build
    folder = build / "report"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for counters in (build / "obj").rglob("*.gcda"):
        counters.unlink()

    run(build / "kcts", "run", "--strict", "--require", "all", "--timeout", "60")
    summary = {"corpus": count(capture(build, folder, "corpus"))}
    run(os.environ.get("NINJA", "ninja"), "-f", build / "build.ninja", "check-ref")
    summary["all"] = count(capture(build, folder, "all"))
    (folder / "summary.json").write_text(json.dumps(summary))

    for scope, figures in summary.items():
        ratios = (
            f"{key} {1000 * each['hit'] // each['total'] / 10}% of {each['total']}"
            for key, each in figures.items()
        )
        print(f"{scope}: {', '.join(ratios)}")
    sys.exit("\n".join(shortfalls(summary)) or None)


if __name__ == "__main__":
    main()
