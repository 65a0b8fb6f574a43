"""Runs sweeps on runtimes that are wrong on purpose."""

import atexit
import json
import os
import subprocess
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from harness.mutants import catalogue, variants
from harness.mutants.workshop import PLAIN, copy_of_reference

KCTS = "build/kcts"
HOST = "build/kcts-host"
REFERENCE = str(Path("build/adapters/libkont.so").resolve())
PATCHES = {each.path.stem: each for each in [*catalogue.all_faults(), *variants.all_variants()]}
_copies = ExitStack()
atexit.register(_copies.close)


@cache
def patched(*names, build=PLAIN):
    """The adapter of a libkont with all of these faults or variants."""
    copy = _copies.enter_context(copy_of_reference())
    for name in names:
        PATCHES[name].apply(copy)
    return str(copy.adapter(build))


def run(*arguments, text=None, **environment):
    """The runner's process, and its cases by id."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.json")
        results = [] if "--sequence" in arguments else ["--json", path]
        done = subprocess.run(
            [KCTS, "run", *results, "--timeout", "60", *arguments],
            env=os.environ | environment,
            input=text,
            capture_output=True,
            text=True,
            check=False,
        )
        cases = json.loads(path.read_text())["cases"] if path.exists() else []
    return done, {case["id"]: case for case in cases}


def run_one(sweep, *arguments, **more):
    done, cases = run(sweep, *arguments, **more)
    return done, cases[sweep]


def altering(entry, fault):
    """Makes libkont wrong in one entry of its adapter: see harness/tests/host/altered.c."""
    return {"KCTS_SOUND_ADAPTER": REFERENCE, "KCTS_ENTRY": entry, "KCTS_FAULT": fault}


def run_altered(sweep, entry, fault, *arguments):
    adapter = ["--adapter", "build/tests/altered.so"]
    return run_one(sweep, *adapter, *arguments, **altering(entry, fault))


def faults_of(case):
    return case["sweep"]["faults"]
