"""Runs the real host, alone or behind the real runner, on an adapter that is broken on purpose."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

BUILD = Path(os.environ["KCTS_BUILD"]).resolve()
SOUND = {"KCTS_SOUND_ADAPTER": str(BUILD / "adapters/libkont.so")}
SANITIZED = b"san_init\0" in (BUILD / "kcts-host").read_bytes()
# So that a slow machine changes no verdict.
PATIENT = ("--timeout", "60")


def run(adapter, *arguments, **environment):
    """The runner's process, and its cases by id."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.json")
        command = [BUILD / "kcts", "run", "--strict", "--adapter", BUILD / adapter, "--json", path]
        done = subprocess.run(
            [*command, *PATIENT, *arguments],
            env=os.environ | SOUND | environment,
            capture_output=True,
            text=True,
            check=False,
        )
        cases = json.loads(path.read_text())["cases"] if path.exists() else []
    return done, {case["id"]: case for case in cases}


def run_altered(entry, fault, *arguments, **environment):
    return run("tests/altered.so", *arguments, KCTS_ENTRY=entry, KCTS_FAULT=fault, **environment)


def start_host(entry, fault, *cases, **environment):
    return subprocess.Popen(
        [BUILD / "kcts-host", BUILD / "tests/altered.so", *cases],
        env=os.environ | SOUND | {"KCTS_ENTRY": entry, "KCTS_FAULT": fault} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def run_host(entry, fault, *cases, **environment):
    """The host's exit status, its lines after the hello, and its standard error."""
    with start_host(entry, fault, *cases, **environment) as host:
        output, errors = host.communicate()
    return host.returncode, output.splitlines()[1:], errors
