"""A program that follows the manual of the last release keeps working."""

import json
import re

from harness.tests.release import abi
from harness.tests.release.support import (
    BUILD,
    LAST,
    SOURCE,
    ReleaseTest,
    listed,
    released_requirements,
)

VERSION = (SOURCE / "VERSION").read_text().strip()


def keys(value, path=""):
    """The path to each value in a JSON document, with its type."""
    if isinstance(value, dict):
        return {key for name in value for key in keys(value[name], f"{path}.{name}")}
    if isinstance(value, list):
        return {f"{path}: list", *(key for each in value for key in keys(each, f"{path}[]"))}
    return {f"{path}: {type(value).__name__}"}


class Names(ReleaseTest):
    """The ids of cases are in cases/released.txt, which the catalog's own checks read."""

    def test_requirements_and_capabilities(self):
        catalog = json.loads((BUILD / "catalog.json").read_text())
        today = {each["id"] for each in catalog["requirements"]}
        self.assertEqual(set(released_requirements()) - today, set())
        self.assertEqual(set(listed("capabilities")) - set(catalog["capabilities"]), set())

    def test_flags(self):
        for command, *flags in map(str.split, listed("flags")):
            offered = re.findall(r"--[a-z-]+", self.output(BUILD / "kcts", command, "--help"))
            self.assertEqual(set(flags) - set(offered), set(), command)

    def test_make_targets(self):
        rules = re.findall(r"(?m)^([a-z][a-z -]*):[^=\n]*$", (SOURCE / "Makefile").read_text())
        self.assertEqual(set(listed("targets")) - set(" ".join(rules).split()), set())


class Binaries(ReleaseTest):
    def test_the_headers_keep_every_type_offset_and_constant(self):
        """kit/test_install.py holds libkont.so.1 to what the headers export."""
        self.assertEqual(set(listed("abi")) - set(abi.facts(SOURCE)), set())

    def test_an_adapter_may_name_an_earlier_release_or_none(self):
        today = VERSION.rpartition(".")[0]
        run = ("run", "start/or-return/returns-after-suspending", "--timeout", "120")
        for fault, release in [
            ("none", today),
            ("release-101", "1.1"),
            ("release-0", "1.0"),
            ("ends-before-release", "1.0"),
        ]:
            results = self.kcts(*run, "--adapter", BUILD / "tests/faulty.so", KCTS_FAULT=fault)
            self.assertEqual(results["implementation"]["release"], release, fault)
        self.assertIn(f" release={today} ", (SOURCE / "harness/kotlin/core.kt").read_text())


class Output(ReleaseTest):
    def test_results_keep_their_keys(self):
        old = json.loads((LAST / "results.json").read_text())
        new = self.kcts(
            *("run", *(case["id"] for case in old["cases"]), "--strict", "--timeout", "120"),
            *("--adapter", BUILD / "tests/faulty.so"),
            *("--known-failures", LAST / "known-failures.txt"),
            status=1,
            KCTS_FAULT="throws",
        )
        self.assertEqual(new["format"], old["format"])
        self.assertEqual(keys(old) - keys(new), set())

    def test_triage_keeps_its_keys(self):
        old = json.loads((LAST / "triage.json").read_text())
        new = self.kcts("triage", LAST / "results.json")
        self.assertEqual(new["format"], old["format"])
        self.assertEqual(keys(old) - keys(new), set())
