"""What was written against release 1.0, and what 1.0 wrote, still works."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["KCTS_BUILD"]).resolve()
SOURCE = Path(__file__).resolve().parents[3]
OLD = Path(__file__).resolve().parent / "1.0"
OLD_ADAPTER = BUILD / "tests/release/adapter.so"
OLD_RESULTS = json.loads((OLD / "results.json").read_text())


def listed(name):
    return set((OLD / f"{name}.txt").read_text().split())


class ReleaseTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def output(self, *command, status=0, **environment):
        done = subprocess.run(
            command, env=os.environ | environment, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, status, done.stdout[-4000:] + done.stderr)
        return done.stdout

    def run_cases(self, *arguments, **settings):
        path = self.folder / "results.json"
        options = ("--strict", "--quiet", "--timeout", "120", "--json", path)
        self.output(BUILD / "kcts", "run", *options, *arguments, **settings)
        return json.loads(path.read_text())


class Names(ReleaseTest):
    def test_ids_and_capabilities(self):
        catalog = json.loads((BUILD / "catalog.json").read_text())
        for kind in ("cases", "requirements"):
            self.assertEqual(listed(kind) - {each["id"] for each in catalog[kind]}, set())
        self.assertEqual(listed("capabilities") - set(catalog["capabilities"]), set())

    def test_exported_symbols(self):
        library = BUILD / "tests/release/libkont.so.1"
        symbols = self.output("nm", "--dynamic", "--defined-only", library).split()
        self.assertEqual(listed("symbols") - set(symbols), set())
        self.assertIn("[libkont.so.1]", self.output("readelf", "--dynamic", library))

    def test_flags(self):
        for command, *flags in map(str.split, (OLD / "flags.txt").read_text().splitlines()):
            offered = re.findall(r"--[a-z-]+", self.output(BUILD / "kcts", command, "--help"))
            self.assertEqual(set(flags) - set(offered), set(), command)

    def test_make_targets(self):
        rules = re.findall(r"(?m)^([a-z][a-z -]*):[^=\n]*$", (SOURCE / "Makefile").read_text())
        self.assertEqual(listed("targets") - set(" ".join(rules).split()), set())


class Adapter(ReleaseTest):
    """It is compiled against the old headers, and linked to today's libkont.so.1.

    Its kcts_adapter and its table of `exceptions` have both grown since.
    """

    def test_passes_every_case_of_its_release(self):
        results = self.run_cases("--adapter", OLD_ADAPTER, "--require", "all")
        self.assertNotIn("equality", results["implementation"]["capabilities"])
        passed = {case["id"] for case in results["cases"] if case["verdict"] == "pass"}
        self.assertEqual(listed("cases") - passed, set())

    def test_only_a_later_adapter_names_its_release(self):
        self.assertNotIn("release=", self.output(BUILD / "kcts-host", OLD_ADAPTER))
        hello = self.output(BUILD / "kcts-host", BUILD / "adapters/libkont.so")
        release = (SOURCE / "VERSION").read_text().rpartition(".")[0]
        self.assertIn(f"release={release}", hello.split())
        self.assertIn(f" release={release} ", (SOURCE / "harness/kotlin/core.kt").read_text())


class Files(ReleaseTest):
    def run_as_then(self, fault, status):
        results = self.run_cases(
            *(case["id"] for case in OLD_RESULTS["cases"]),
            *("--adapter", BUILD / "tests/faulty.so"),
            *("--known-failures", OLD / "known-failures.txt"),
            status=status,
            KCTS_SOUND_ADAPTER=str(OLD_ADAPTER),
            KCTS_FAULT=fault,
        )
        return results, {case["id"]: case for case in results["cases"]}

    def test_known_failures_keep_their_meaning(self):
        for fault, status, verdict in [
            ("value", 0, "known-failure"),
            ("crash", 0, "known-failure"),
            ("none", 1, "unexpected-pass"),
        ]:
            _, cases = self.run_as_then(fault, status)
            for old in OLD_RESULTS["cases"]:
                with self.subTest(fault=fault, case=old["id"]):
                    new = cases[old["id"]]
                    self.assertEqual(new["verdict"], verdict if old["failure"] else old["verdict"])
                    if old["verdict"] == "known-failure":
                        self.assertEqual(new["reason"], old["reason"])

    def test_results_keep_every_key(self):
        results, cases = self.run_as_then("value", 0)
        self.assertEqual(results["format"], OLD_RESULTS["format"])
        self.assertLessEqual(set(OLD_RESULTS), set(results))
        for old in OLD_RESULTS["cases"]:
            self.assertLessEqual(set(old), set(cases[old["id"]]))

    def test_results_are_read_whole(self):
        merged = self.folder / "merged.json"
        self.output(BUILD / "kcts", "merge", OLD / "results.json", "--json", merged)
        cases = {case["id"]: case for case in json.loads(merged.read_text())["cases"]}
        for old in OLD_RESULTS["cases"]:
            self.assertEqual({key: cases[old["id"]][key] for key in old}, old)

    def test_results_open_as_a_site(self):
        self.output(BUILD / "kcts", "report", OLD / "results.json", "-o", self.folder / "site")
        for case in OLD_RESULTS["cases"]:
            page = (self.folder / f"site/cases/{case['id']}.html").read_text()
            self.assertIn(case["reason"] or "", page)
            for event in case["actual"]:
                if event["detail"].endswith("null"):
                    self.assertIn(event["detail"], page)
