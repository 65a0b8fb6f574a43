"""Fetch what `make reach` needs: JaCoCo, and the sources of kotlinx.coroutines."""

import argparse
from pathlib import Path

from harness.toolchains import maven


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("jacoco", help="the version of JaCoCo")
    parser.add_argument("kotlinx", help="the version of kotlinx.coroutines")
    arguments = parser.parse_args()
    artifacts = [
        f"org.jacoco:org.jacoco.agent:{arguments.jacoco}:jar:runtime",
        f"org.jacoco:org.jacoco.cli:{arguments.jacoco}:jar:nodeps",
        f"org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:{arguments.kotlinx}:jar:sources",
    ]
    maven.fetch(artifacts, arguments.folder)


if __name__ == "__main__":
    main()
