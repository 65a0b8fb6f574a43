"""Runs a program until it ends or hangs, by a clock that stops while it waits for a core.

So a busy machine, which can overrun any time-out, cannot make a program seem to hang.
"""

import os
import select
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

TICK = 0.1  # seconds between two looks at the program
LONGEST = 60  # seconds, for a program that keeps printing
MOST_OUTPUT = 1 << 27
# Signals that come from outside, as for want of memory.
FOREIGN = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


class NoVerdictError(ValueError):
    """A run was spoiled, as by a full disk. It says nothing of the code that it ran."""


class Ending(NamedTuple):
    status: int | None  # None if it hung
    output: bytes
    seconds: float  # that it worked or slept


def processes() -> set[int]:
    return set(map(int, filter(str.isdecimal, os.listdir("/proc"))))


def fields_of(folder: str | Path) -> list[str]:
    """Those of its `stat`, from the state on."""
    return Path(folder, "stat").read_text(errors="replace").rpartition(")")[2].split()


def family(child: int, older: set[int]) -> list[int]:
    """It and its descendants. A session would tell, but would also free them from `nice`."""
    parents = {}
    for process in processes() - older:
        with suppress(OSError):
            parents[process] = int(fields_of(f"/proc/{process}")[1])
    found = [child]
    for member in found:
        found.extend(process for process, parent in parents.items() if parent == member)
    return found


def look_at(members: list[int]) -> tuple[float, bool]:
    """The processor time that they have used, and whether all their threads are asleep."""
    ticks, asleep = 0, True
    for folder in (Path(f"/proc/{member}") for member in members):
        try:
            ticks += sum(map(int, fields_of(folder)[11:15]))
            asleep = asleep and all(fields_of(each)[0] in "SZ" for each in folder.glob("task/*"))
        except OSError:  # It has just ended.
            asleep = False
    return ticks / os.sysconf("SC_CLK_TCK"), asleep


def wait(child: int, older: set[int], output: int, patience: float) -> tuple[bool, float]:
    """Whether it ended, and how long it slept."""
    slept = last_word = 0.0
    printed = 0
    with os.fdopen(os.pidfd_open(child)) as handle:
        while not select.select([handle], [], [], TICK)[0]:
            worked, asleep = look_at(family(child, older))
            slept += TICK * asleep
            if (size := os.fstat(output).st_size) > printed:
                printed, last_word = size, worked + slept
            if worked + slept > min(last_word + patience, LONGEST) or size > MOST_OUTPUT:
                return False, slept
    return True, slept


def run(command: Sequence[str | Path], patience: float, **variables: str) -> Ending:
    """It hangs if it works or sleeps for `patience` seconds, and prints nothing."""
    older = processes()
    with os.fdopen(os.memfd_create("output"), "rb") as output:  # No disk can cut it short.
        child = subprocess.Popen(
            command,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
        )
        ended = False
        try:
            ended, slept = wait(child.pid, older, output.fileno(), patience)
        finally:
            for process in [] if ended else family(child.pid, older):
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGKILL)
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        if ended and -child.returncode in FOREIGN:
            raise NoVerdictError(f"{command[0]} was killed from outside")
        output.seek(0)
        seconds = usage.ru_utime + usage.ru_stime + slept
        return Ending(child.returncode if ended else None, output.read(), seconds)
