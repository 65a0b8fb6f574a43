"""A small catalog, and a base class that runs the real kcts on it with a fake implementation."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from ast import literal_eval
from pathlib import Path

KCTS = str(Path(os.environ["KCTS_BUILD"], "kcts").resolve())
FAKE = shlex.join([sys.executable, "-IS", str(Path(__file__).with_name("fake.py").resolve())])
EXEC = f"exec {FAKE} script.json"
PATIENCE = 120  # Only a broken runner waits this long.
BEGIN = "note_pid(os.getpid()); say(f'begin {case}', good[0]); "
BRIEF = ["--timeout", "4"]  # A fake on a loaded machine starts well within it.
DEAF = "signal.signal(signal.SIGTERM, signal.SIG_IGN); "

HOP = ["main enter", "main returned suspended", 'thread1 completion value "done"']
FIRST, HOPS, LAST = "start/first", "start/hops", "start/last"
PROBE, FREED, RACE = "probe/created", "lifetime/freed", "race/resume"
ALL = [FIRST, HOPS, LAST, PROBE, FREED, RACE]
TWIN = "import kcts.*\nfun hops() {\n    hop()\n\n    land()\n}\n\nfun other() {}\n"


def event(line):
    thread, kind, detail = [*line.split(" ", 2), ""][:3]
    return {"thread": thread, "kind": kind, "detail": detail}


def case(name, logs, spec="START-1", level="contract", needs=()):
    return {
        "id": name,
        "spec": [spec],
        "level": level,
        "needs": ["core", *needs],
        "logs": [[event(line) for line in log] for log in logs],
        "race": len(logs) > 1,
        "machine": {"file": "cases/start.c", "line": 7},
        "twin": None if level == "lifetime" else {"file": "start.kt", "line": 2},
    }


def requirement(name, level, text):
    return {
        "id": name,
        "title": f"Title of {name}",
        "text": text,
        "level": level,
        "subject": "runtime",
        "source": "the KEEP",
        "topic": "start",
        "file": "spec/start.md",
        "line": 3,
        "citations": [],
    }


def catalog():
    return {
        "format": 1,
        "version": "9.8.7",
        "capabilities": ["core", "probes", "destructors"],
        "requirements": [
            requirement("START-1", "contract", "A coroutine starts."),
            requirement("START-2", "contract", "The rest runs on the resumer's thread."),
            requirement("PROBE-1", "observed", "A probe fires."),
            requirement("LIFE-1", "lifetime", "A frame is freed."),
        ],
        "cases": [
            case(FIRST, [["main enter"]]),
            case(HOPS, [HOP], "START-2"),
            case(LAST, [['main value "é"']]),
            case(PROBE, [["main created"]], "PROBE-1", "observed", ["probes"]),
            case(FREED, [["main freed"]], "LIFE-1", "lifetime", ["destructors"]),
            case(RACE, [["main won 1"], ["main won 2"]]),
        ],
    }


def hello(capabilities="core,probes,destructors", runs="machines", more=""):
    return f"hello protocol=1 name=fake version=1.0 runs={runs} capabilities={capabilities} {more}"


def greets(*arguments, **options):
    return {"hello": f"say({hello(*arguments, **options)!r})"}


class RunnerTest(unittest.TestCase):
    maxDiff = None
    home_name = "home"

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.home = self.folder / self.home_name
        (self.home / "source").mkdir(parents=True)
        (self.home / "source/start.kt").write_text(TWIN)
        self.install(catalog())
        self.environment = {**os.environ, "KCTS_HOME": str(self.home), "TERM": "xterm"}
        self.environment.pop("NO_COLOR", None)
        self.script({})

    def install(self, contents):
        (self.home / "catalog.json").write_text(json.dumps(contents))
        cases = contents.get("cases", []) + contents.get("self_tests", [])
        (self.home / "logs").write_text(ascii({each.get("id"): each.get("logs") for each in cases}))

    def script(self, script):
        (self.folder / "script.json").write_text(json.dumps(script, ensure_ascii=False), "utf-8")

    def call(self, command, **options):
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            check=False,
            **options,
        )

    def kcts(self, *arguments, status=0, **options):
        done = self.call([KCTS, *arguments], **options)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def judge(self, *arguments, status=0, **options):
        """Run `kcts run`, load its results, and return its standard output."""
        done = self.kcts("run", "--json", "results.json", *arguments, status=status, **options)
        self.load_results()
        self.assertEqual(self.results["exit_status"], status)
        if status != 2:
            self.assertEqual(self.results["summary"]["failed"] > 0, status == 1)
        return done.stdout

    def run_fake(self, script, *arguments, status=0):
        self.script(script)
        return self.judge("--exec", EXEC, *arguments, status=status)

    def load_results(self):
        self.results = json.loads((self.folder / "results.json").read_text(encoding="utf-8"))
        self.cases = {entry["id"]: entry for entry in self.results["cases"]}

    def calls(self):
        """The arguments of each start of the fake, in order."""
        return [literal_eval(line) for line in (self.folder / "calls").read_text().splitlines()]

    def assert_verdicts(self, others, selected=ALL):
        """Each selected case passed, but for the others."""
        verdicts = {name: entry["verdict"] for name, entry in self.cases.items()}
        self.assertEqual(verdicts, {**dict.fromkeys(selected, "pass"), **others})

    def assert_last_line(self, output, passed, failed, skipped):
        line = f"{passed} passed, {failed} failed, {skipped} skipped"
        self.assertEqual(output.splitlines()[-1], line)

    def assert_refused(self, cause, *arguments):
        self.assertIn(cause, self.kcts(*arguments, status=2).stderr)

    def assert_no_survivors(self):
        pids = (self.folder / "pids").read_text().split()
        self.assertTrue(pids)
        self.assertEqual([pid for pid in pids if Path("/proc", pid).exists()], [])
