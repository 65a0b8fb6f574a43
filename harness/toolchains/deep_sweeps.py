"""Run the sweeps deeper than a plain run does, on the reference and then on Kotlin/JVM.

Options go to `kcts run`.
"""

import subprocess
import sys

from harness.toolchains import twins
from harness.toolchains.oracle import ORACLE, excuses, twins_folder

DEPTH = 2


def main() -> None:
    run: list[twins.Word] = [twins.KCTS, "run", "sweep", f"--deeper={DEPTH}", "--strict", "--quiet"]
    try:
        script = twins.build(ORACLE, twins_folder("sweep"), ["sweep"])
    except subprocess.CalledProcessError as error:
        sys.exit(f"The twins were not built: {error.cmd[0]} failed.")
    # The stress is for code as it runs in production. The later option wins.
    script = twins.with_java(script, "run-optimised", [*twins.JAVA, "-XX:TieredStopAtLevel=4"])
    on_kotlin: list[twins.Word] = [
        "--exec",
        script,
        *excuses(ORACLE.name, "sweep-known-failures.txt"),
    ]
    statuses = [subprocess.call([*run, *options, *sys.argv[1:]]) for options in ([], on_kotlin)]
    sys.exit(max(statuses))


if __name__ == "__main__":
    main()
