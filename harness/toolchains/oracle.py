"""Run the twins on the pinned Kotlin/JVM, which must confirm every expected log.

Options that are not named here go to `kcts run`.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from harness.toolchains import twins

ORACLE = twins.Target("kotlin-jvm", twins.JVM)
DEBUG = "kotlin-jvm-debug"
MAINS = "compiler/main"
RESULTS = twins.BUILD / "results"


def excuses(name: str, file: str = "known-failures.txt") -> list[str]:
    """The options for the known failures of a bundled implementation, if it has any."""
    path = Path("harness/adapters", name, file)
    return ["--known-failures", str(path)] if path.exists() else []


def twins_folder(topic: str | None = None) -> Path:
    return twins.BUILD / "twins" / (f"topics/{topic}" if topic else ORACLE.name)


def unconfirmed(results: Path, single_files: bool = False) -> list[str]:
    """The skipped cases, except the lifetime ones, which have no twin, and the tests of `main`,
    which run only as single files."""
    return [
        case["id"]
        for case in json.loads(results.read_text(encoding="utf-8"))["cases"]
        if case["verdict"] == "unsupported" and case["level"] != "lifetime"
        if single_files or not case["id"].startswith(f"{MAINS}/")
    ]


def judge_all(options: list[twins.Word], results: Path) -> int:
    """The status of a strict run in which no case with a twin may be skipped."""
    results.parent.mkdir(parents=True, exist_ok=True)
    options = ["--strict", "--json", results, *excuses(ORACLE.name), *options]
    run = subprocess.run([twins.KCTS, "run", *options], check=False)
    if run.returncode == 0 and (skipped := unconfirmed(results, "--each" in options)):
        print("Kotlin has not confirmed these cases:", *skipped, sep="\n  ", file=sys.stderr)
        return 1
    return run.returncode


def judge_debug_mode(script: Path, patterns: list[str], results: Path) -> int:
    """Debug mode is legal too. It copies exceptions, so only the contracts bind it."""
    command: list[twins.Word] = [twins.KCTS, "run", "--quiet", "--json", results]
    command += ["--exec", twins.in_debug_mode(script), *excuses(DEBUG)]
    return subprocess.run([*command, *patterns], check=False).returncode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--topic", help="compile and run only this folder of cases/")
    arguments, options = parser.parse_known_args()
    folder, results = twins_folder(), RESULTS / f"{ORACLE.name}.json"
    patterns = []
    if arguments.topic:
        topic = Path(arguments.topic).name
        patterns = [topic]
        folder = twins_folder(topic)
        results = folder / "results.json"
    results.unlink(missing_ok=True)
    results.with_stem(DEBUG).unlink(missing_ok=True)
    try:
        script = twins.build(ORACLE, folder, patterns)
    except subprocess.CalledProcessError as error:
        sys.exit(f"The twins were not built: {error.cmd[0]} failed.")
    status = judge_all(["--exec", script, *patterns, *options], results)
    sys.exit(status or judge_debug_mode(script, patterns, results.with_stem(DEBUG)))


if __name__ == "__main__":
    main()
