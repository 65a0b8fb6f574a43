"""kcts show."""

from support import HOP, HOPS, RACE, RunnerTest, catalog, event

MACHINE = '{"start/hops", hops},\n\nvoid hops(void) {\n    land();\n}\n\nvoid other(void) {}\n'
SHARED = "int unused;\n/* Comes down. */\nvoid land(void) {}\n"


def line(text, *marks):
    keys = ("rule", "freedom", "arguments")
    return event(text) | {"marks": [dict(zip(keys, mark, strict=True)) for mark in marks]}


class Show(RunnerTest):
    def show(self, name, **changes):
        """With changes to the case HOPS."""
        contents = catalog()
        contents["requirements"][1]["links"] = [{"text": "KEEP", "url": "https://example.org/keep"}]
        next(each for each in contents["cases"] if each["id"] == HOPS).update(changes)
        self.install(contents)
        return self.kcts("show", name).stdout

    def test_a_case_has_its_rule_its_sources_links_and_its_log(self):
        output = self.show(HOPS)
        self.assertIn("The rest runs on the resumer's thread.", output)
        self.assertIn("Source: the KEEP\n      https://example.org/keep\n", output)
        self.assertIn('thread1  completion  value "done"', output)
        self.assertNotIn("~", output)
        self.assertIn("Allowed log 2 of 2", self.show(RACE))

    def test_a_case_has_its_code_and_no_other(self):
        (self.home / "source/start.c").write_text(MACHINE)
        (self.home / "source/shared.c").write_text(SHARED)
        code = {
            "machine": [["start.c", 1, 1], ["start.c", 3, 5], ["shared.c", 2, 3], ["gone.c", 1, 2]],
            "twin": [["start.kt", 2, 6]],
        }
        output = self.show(HOPS, machine={"file": "start.c", "line": 3}, code=code)
        self.assertEqual(
            output[output.index("  Machine:") :],
            "  Machine: start.c:3\n\n"
            '    {"start/hops", hops},\n\n'
            "    void hops(void) {\n        land();\n    }\n\n"
            "  shared.c:2\n    /* Comes down. */\n    void land(void) {}\n\n"
            "  gone.c:1\n"
            "  Twin: start.kt:2\n\n"
            "    fun hops() {\n        hop()\n\n        land()\n    }\n",
        )

    def test_marks_stand_on_their_lines(self):
        marks = [("PROBE-1", "or", ["a", "b*"]), ("PROBE-1", "any-thread", [])]
        patterns = [
            {"log": 0, "events": [line(HOP[0]), line(HOP[1], *marks), line(HOP[2])]},
            {"log": 0, "rule": "PROBE-1", "events": [line("main refused")]},
        ]
        changes = {"patterns": patterns, "observed": ["PROBE-1"]}
        output = self.show(HOPS, **changes)
        self.assertRegex(output, r"suspended +~PROBE-1 or a \| b\*  ~PROBE-1 any-thread\n +thread1")
        self.assertIn("Or, departing from PROBE-1:\n    main  refused", output)
        self.assertIn("A probe fires.", output)
        self.assertIn(f"{HOPS} (by a mark)", self.show("PROBE-1", **changes))

    def test_a_requirement_has_its_cases(self):
        self.assertTrue(self.show("START-2").endswith(f"Cases:\n    {HOPS}\n"))
