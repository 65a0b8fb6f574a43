"""Run the linters, or with --format the formatters, on the named files or on all."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The analyzer's default is 225,000 nodes a function, which takes ten times as long.
ANALYZER = "-Xclang -analyzer-config -Xclang max-nodes=25000"
VENV = Path("build/venv/bin")


def project_files() -> list[str]:
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    return [
        name
        for name in subprocess.check_output(listing, text=True).splitlines()
        if Path(name).exists()
    ]


def commands(files: list[str], rewrite: bool) -> list[list[str]]:
    c = [name for name in files if name.endswith((".c", ".h", ".cpp", ".hpp"))]
    python = [name for name in files if name.endswith(".py")]
    typed = [name for name in python if "tests" not in Path(name).parts]
    ruff, mypy = str(VENV / "ruff"), str(VENV / "mypy")
    if rewrite:
        tools = [(["clang-format", "-i"], c), ([ruff, "format"], python)]
    else:
        tidy = ["clang-tidy", "--quiet", "-p", "build"]
        tidy += [f"--extra-arg={word}" for word in ANALYZER.split()]
        tools = [
            (["clang-format", "--dry-run", "--Werror"], c),
            ([ruff, "format", "--check"], python),
            ([ruff, "check"], python),
            ([mypy, "--strict"], typed),
            *((tidy, [name]) for name in c if name.endswith(".c")),
        ]
    return [tool + names for tool, names in tools if names]


def passes(command: list[str]) -> bool:
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode:
        print(f"{command[0]} failed:\n{run.stdout}{run.stderr}", flush=True)
    return run.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", action="store_true")
    parser.add_argument("files", nargs="*")
    arguments = parser.parse_args()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(
            pool.map(passes, commands(arguments.files or project_files(), arguments.format))
        )
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
