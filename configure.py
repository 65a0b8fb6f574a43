#!/usr/bin/env python3
"""Write a ninja file: build.ninja by default, DIR/build.ninja with --build-dir."""

import argparse
import os
import sys
from pathlib import Path

from tools.ninja import (
    amalgamation,
    bench,
    fuzz,
    harness,
    install,
    jni,
    kotlin,
    ref,
    reports,
    runner,
)
from tools.ninja.build import Build, Options


def parse_options() -> Options:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-dir", default="build", metavar="DIR")
    parser.add_argument("--cc", default="cc", help="the C compiler")
    parser.add_argument("--sanitize", action="append", metavar="NAME", help="as for -fsanitize")
    parser.add_argument("--coverage", action="store_true", help="count lines and branches")
    arguments = parser.parse_args()
    sanitize = ",".join(arguments.sanitize or [])
    return Options(arguments.build_dir, arguments.cc, sanitize, arguments.coverage)


def main() -> None:
    os.chdir(Path(__file__).parent)
    build = Build(parse_options())
    # Ninja starts what is described first, so the slow steps in Python overlap the compiling.
    for part in (ref, kotlin, harness, fuzz, runner, jni, reports, install, amalgamation, bench):
        part.describe(build)
    build.write(sys.argv[1:])


if __name__ == "__main__":
    main()
