"""Fetch Maven artifacts into a folder."""

import argparse
from pathlib import Path

from harness.toolchains import maven


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("artifacts", nargs="+", metavar="GROUP:NAME:VERSION:TYPE[:CLASSIFIER]")
    arguments = parser.parse_args()
    maven.fetch(arguments.artifacts, arguments.folder)


if __name__ == "__main__":
    main()
