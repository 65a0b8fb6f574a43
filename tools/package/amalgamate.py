"""Writes one of the two files that hold all of libkont. Usage: amalgamate.py FOLDER/kont.[ch]"""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

INCLUDE = Path("ref/include")
SOURCE = Path("ref/src")
OWN_INCLUDE = re.compile(r'(?m)^#include (?:"(?P<near>.+)"|<(?P<public>kont\.h|kont/.+)>).*\n')

PRELUDE = """\
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#undef KONT_STRICT /* The library checks for the NULLs that it forbids. */
#include "kont.h"

/* A variable of one source file may have the name of another file's static function. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
"""


def joined(files: Iterable[Path], seen: set[Path]) -> str:
    """The files that are not in `seen`, each header of ours in place of its first #include."""
    return "".join(expanded(file, seen) for file in files if file not in seen)


def expanded(file: Path, seen: set[Path]) -> str:
    def header(match: re.Match[str]) -> str:
        path = file.parent / match["near"] if match["near"] else INCLUDE / match["public"]
        return joined([Path(os.path.normpath(path))], seen)

    seen.add(file)
    return f"\n/**** {file} ****/\n{OWN_INCLUDE.sub(header, file.read_text())}"


def main(output: Path) -> None:
    seen: set[Path] = set()
    text = joined([INCLUDE / "kont.h", *sorted(INCLUDE.glob("kont/*.h"))], seen)
    if output.suffix == ".c":
        sources = joined(sorted(SOURCE.glob("*/*.c")), seen)
        text = f"{PRELUDE}{sources}\n#pragma GCC diagnostic pop\n"
    version = Path("VERSION").read_text().strip()
    output.write_text(f"/* libkont {version}, from `make amalgamation`. Do not edit. */\n{text}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
