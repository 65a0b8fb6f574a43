"""Selection, list, the manual page, and bad usage."""

import re
from pathlib import Path

from support import ALL, EXEC, FIRST, HOPS, LAST, PROBE, RACE, RunnerTest, case, catalog


class Selection(RunnerTest):
    def test_patterns_and_spec(self):
        for arguments, expected in [
            ([], ALL),
            (["start"], [FIRST, HOPS, LAST]),
            (["start/"], [FIRST, HOPS, LAST]),
            ([RACE, "*/?ops"], [HOPS, RACE]),
            (["--spec", "START-2", "--spec", "probe-*"], [HOPS, PROBE]),
            (["start", "--spec", "START-1"], [FIRST, LAST]),
        ]:
            self.assertEqual(self.kcts("list", *arguments).stdout.split(), expected)

    def test_an_id_selects_its_case_alone(self):
        self.install({**catalog(), "cases": [case("a/b", [[]]), case("a/b/c", [[]])]})
        self.assertEqual(self.kcts("list", "a/b").stdout, "a/b\n")

    def test_shards_divide_the_cases(self):
        seen = []
        for shard in ["1/4", "2/4", "3/4", "4/4"]:
            self.run_fake({}, "--shard", shard)
            seen += self.cases
        self.assertCountEqual(seen, ALL)


class Commands(RunnerTest):
    def test_version_and_help(self):
        self.assertEqual(self.kcts("--version").stdout, "kcts 9.8.7\n")
        for command in ["run", "list", "show"]:
            self.assertIn(f"\n  {command} ", self.kcts("--help").stdout)
            self.assertIn(f"Usage: kcts {command}", self.kcts(command, "--help").stdout)

    def test_the_manual_page_agrees_with_the_help(self):
        page = Path("docs/kcts.1").read_text().replace(r"\-", "-")
        commands = re.findall(r"(?m)^  (\S+)", self.kcts("--help").stdout)
        synopses = re.findall(r"(?m)^\.B kcts (\w\S*)", page)
        self.assertEqual(list(dict.fromkeys(synopses)), commands)
        sections = dict(re.findall(r"(?ms)^\.SH OPTIONS OF (\S+)$(.*?)(?=^\.SH)", page))
        for command in commands:
            if command != "report":  # Its help needs the site's Python packages.
                helped = re.findall(r"(?m)^ +(--[\w-]+)", self.kcts(command, "--help").stdout)
                section = sections.get(command.upper(), "")
                self.assertEqual(re.findall(r"\.TP\n\.BI? (--[\w-]+)", section), helped, command)

    def test_list_in_detail(self):
        words = self.kcts("list", "--long", PROBE).stdout.split()
        self.assertEqual(words, [PROBE, "observed", "PROBE-1", "core,probes"])
        words = self.kcts("list", "--capabilities").stdout.split()
        self.assertEqual(words, ["core", "6", "probes", "1", "destructors", "1"])

    def test_bad_usage(self):
        for arguments, cause in [
            ("", "Usage: kcts"),
            ("walk", "unknown command 'walk'"),
            ("show", "needs a case"),
            ("run --frobnicate", "bad option --frobnicate"),
            ("run -x", "unknown option -x"),
            ("run --jobs", "--jobs needs a value"),
            ("run --jobs 0", "from 1 to 256, not '0'"),
            ("run --repeat -1", "not '-1'"),
            ("run --timeout nan", "--timeout needs seconds"),
            ("run --shard 3", "needs I/N"),
            ("run --shard 3/2", "from 1 to 2"),
            ("run --shard 7/7", "is empty"),
            ("run --exec a --log b", "each name an implementation"),
            ("run --exec=", "not empty"),
            ("run --json a --junit a", "named twice"),
            ("run --log script.json --json ./script.json", "named twice"),
            ("run --require ,", "--require needs a value"),
            ("list --spec=", "--spec needs a value"),
            ("run --each a", "needs {}"),
            ("run --log a --isolate", "starts no process"),
            ("run --update-known-failures", "needs --known-failures"),
            ("run --require magic", "choose from all, core, probes, destructors"),
            ("run start nothing", "no case matches 'nothing'"),
            ("run hops", "'*hops*' would match start/hops"),
            ("run START-2", "use --spec START-2"),
            ("run --spec NONE-1", "no case tests a requirement 'NONE-1'"),
            ("run race --spec START-2", "both the patterns and --spec"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(cause, *arguments.split())

    def test_an_unwritable_result_is_refused_before_the_run(self):
        for option, path in [("--json", "missing/results.json"), ("--junit", ".")]:
            self.assert_refused(f"cannot write {path}", "run", "--exec", EXEC, option, path)
        self.assertFalse((self.folder / "calls").exists())

    def test_an_unsound_catalog(self):
        for change, cause in [
            ({"format": 2}, "it has format 2"),
            ({"cases": [case("a/b", [])]}, "a/b has 0 expected logs"),
            ({"cases": [{}]}, "catalog.json: "),
        ]:
            self.install({**catalog(), **change})
            self.assert_refused(cause, "list")
