"""Puts a probe before each statement of the reference, which marks in a file that it ran."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from harness.mutants import syntax

VARIABLE = "KCTS_PROBES"  # names the file, which has a byte for each probe
# The file is shared memory, so it has the probes of a process that forks, or that aborts.
HEADER = f"""\
#ifndef PROBES_H
#define PROBES_H
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
static volatile char *probe_marks;
__attribute__((constructor(101))) static void map_probes(void) {{
    int file = open(getenv("{VARIABLE}"), O_RDWR);
    size_t size = lseek(file, 0, SEEK_END);
    probe_marks = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
}}
#define PROBE(number) if (!probe_marks[number]) probe_marks[number] = 1;
#endif
"""


@dataclass
class Places:
    """The probes of one file, by the numbers of its lines. A line outside functions has none."""

    probes: range = range(0)
    # One of these is passed whenever the line runs.
    statements: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    functions: dict[int, int] = field(default_factory=dict)  # the first probe of its function


def with_probes(source: str, first: int) -> tuple[str, Places]:
    code = syntax.code_of(source)
    places = Places()
    numbers: dict[int, int] = {}  # by offset
    for function in syntax.functions(code):
        entry = current = first + len(numbers)
        for at in (function.body.start + 1, *syntax.steps(code, function.body)):
            numbers.setdefault(at, first + len(numbers))
        outer = []  # After a block, as in `} else if`, the statement that has it goes on.
        line = code.count("\n", 0, function.body.start) + 1
        for at in range(*function.body):
            current = numbers.get(at, current)
            if code[at] == "{":
                outer.append(current)
            elif code[at] == "}":
                current = outer.pop()
            if not code[at].isspace():
                places.statements[line].add(current)
                places.functions[line] = entry
            line += code[at] == "\n"
    for at in sorted(numbers, reverse=True):
        source = f"{source[:at]} PROBE({numbers[at]}){source[at:]}"
    places.probes = range(first, first + len(numbers))
    return source, places


def insert(root: Path) -> dict[str, Places]:
    """Changes a copy of ref/."""
    header = root / "probes.h"
    header.write_text(HEADER)
    found, count = {}, 0
    for path in sorted(root.glob("ref/src/*/*.[ch]")):
        source, places = with_probes(path.read_text(), count)
        path.write_text(f'#include "{header}"\n{source}')
        found[str(path.relative_to(root))] = places
        count = places.probes.stop
    return found
