"""Small runtimes, built as a user would build them, and the means to explore them."""

import atexit
import functools
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness.tests.small_home import small_kcts

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ["KCTS_BUILD"]).resolve()
CC = os.environ.get("KCTS_CC", "cc")
CXX = CC.replace("clang", "clang++") if "clang" in CC else "c++"
C = f"{CC} -fPIC -D_GNU_SOURCE -Werror -I{shlex.quote(str(HERE))}"
RACE = "race/family/complete-against-complete"
FLAGS = "$(pkg-config --cflags kcts-explore)"
LIBS = "-shared -Wl,-z,defs $(pkg-config --libs kcts-explore)"
SOUND = BUILD / "adapters/libkont-explore.so"
FOLDER = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, FOLDER)


def shell(command):
    environment = os.environ | {"PKG_CONFIG_PATH": str(BUILD)}
    return subprocess.check_output(["sh", "-ec", command], cwd=FOLDER, env=environment, text=True)


@functools.cache
def compiled(source):
    """The object file of a source here."""
    compiler = C.replace(CC, f"{CXX} -std=c++17", 1) if source.endswith(".cpp") else C
    shell(f"{compiler} {FLAGS} -c {shlex.quote(str(HERE / source))} -o {source}.o")
    return f"{source}.o"


@functools.cache
def toy(source):
    """The adapter that has the claims of this source."""
    linker = CXX if source.endswith(".cpp") else CC
    shell(f"{linker} {compiled(source)} {compiled('toy.c')} {LIBS} -o {source}.so")
    return f"{source}.so"


def toy_with(name, code, flags=FLAGS):
    """The adapter of claims.c, with more code in it."""
    (FOLDER / f"{name}.c").write_text(code)
    objects = f"{compiled('claims.c')} {compiled('toy.c')}"
    shell(f"{C} {flags} -c {name}.c && {CC} {name}.o {objects} {LIBS} -latomic -o {name}.so")
    return f"{name}.so"


@functools.cache
def checked_reference():
    """Every toy loads the reference, whose code is read once here and not in each run."""
    output = subprocess.check_output([BUILD / "kcts-explorer", SOUND], text=True)
    return output.splitlines()[0].removeprefix("kcts: explore checked ")


@functools.cache
def runner():
    cases = RACE, "race/jobs/complete-against-fail", "start/or-return/returns-after-suspending"
    return small_kcts(BUILD, FOLDER / "home", cases)


def kcts(*arguments, claim="is_first", **more):
    environment = {
        "KCTS_CLAIM": claim,
        "KCTS_SOUND_ADAPTER": str(SOUND),
        "KCTS_CHECKED_CODE": checked_reference(),
    }
    return subprocess.run(
        [runner(), *arguments],
        cwd=FOLDER,
        env=os.environ | environment | more,
        capture_output=True,
        text=True,
        check=False,
    )


def line_of(source, mark):
    lines = (HERE / source).read_text().splitlines()
    return f"{source}:{next(i for i, line in enumerate(lines, 1) if f'/* {mark} */' in line)} "


class ExploreTest(unittest.TestCase):
    def explore(self, claim, *options, status, source="claims.c", name="results.json"):
        """Returns the case's results, and keeps what was printed."""
        arguments = ["--explore", "--adapter", toy(source), "--json", name, "--timeout", "60"]
        done = kcts("run", RACE, *arguments, *options, claim=claim)
        self.output = done.stdout + done.stderr
        self.assertEqual(done.returncode, status, self.output)
        cases = json.loads((FOLDER / name).read_text())["cases"] if status < 2 else [None]
        return cases[0]

    def assert_sound(self, claim, source="claims.c", preemptions="2"):
        with self.subTest(claim):
            race = self.explore(claim, "--preemptions", preemptions, status=0, source=source)[
                "race"
            ]
            self.assertEqual((race["exhausted"], race["thin"]), (True, False))
            self.assertGreater(race["schedules"], 2)
            self.assertEqual(race["schedules"], race["logs"][0]["count"])

    def assert_found(self, claim, message, mark, source="claims.c"):
        found = self.explore(claim, status=1, source=source)
        self.assertIn(message, found["message"])
        self.assertIn(line_of(source, mark) if mark else f"{source}:", self.output)
        return found

    def assert_refused(self, text, *arguments, **environment):
        done = kcts("run", *arguments, **environment)
        self.assertEqual(done.returncode, 2, done.stdout)
        self.assertRegex(done.stdout + done.stderr, text)
