"""Results to build sites from: a real run of the reference, and spoiled copies of it."""

import copy
import functools
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HOME = Path(os.environ["KCTS_BUILD"]).resolve()
CATALOG = json.loads((HOME / "catalog.json").read_text())
CASE = "start/or-return/continues-on-resumers-thread"


def kcts(*arguments):
    return subprocess.run([HOME / "kcts", *arguments], capture_output=True, text=True, check=False)


@functools.cache
def _reference():
    with tempfile.TemporaryDirectory() as folder:
        kcts("run", "--json", f"{folder}/run.json").check_returncode()
        document = json.loads(Path(folder, "run.json").read_text())
    for race in filter(None, (case["race"] for case in document["cases"])):
        race["thin"] = False  # That depends on how busy the machine is.
    return document


def results(**implementation):
    document = copy.deepcopy(_reference())
    document["implementation"].update(implementation)
    return document


def case_in(document, case_id=CASE):
    return next(case for case in document["cases"] if case["id"] == case_id)


def failing(case_id=CASE, **implementation):
    document = results(**implementation)
    case = case_in(document, case_id)
    case.update(verdict="fail", message="wrong thread")
    case["actual"][-1]["thread"] = "runtime"
    return document


class SiteTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.site = self.folder / "site"

    def report(self, *documents, options=()):
        paths = [self.folder / f"run{number}.json" for number in range(len(documents))]
        for path, document in zip(paths, documents, strict=True):
            path.write_text(document if isinstance(document, str) else json.dumps(document))
        return kcts("report", *paths, "-o", self.site, *options)

    def build(self, *documents, options=()):
        done = self.report(*documents, options=options)
        self.assertEqual(done.returncode, 0, done.stderr)

    def read(self, name):
        return (self.site / name).read_text()
