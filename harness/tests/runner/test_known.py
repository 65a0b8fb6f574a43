"""--known-failures and --update-known-failures."""

from support import EXEC, FIRST, FREED, HOPS, LAST, PROBE, RACE, RunnerTest, greets

WRONG = "play(case)"
UPDATE = "--update-known-failures"


class KnownFailures(RunnerTest):
    def setUp(self):
        super().setUp()
        self.file = self.folder / "known"

    def gate(self, text, script, *arguments, status=0):
        if text is not None:
            self.file.write_bytes(text.encode())
        return self.run_fake(script, "--known-failures", "known", *arguments, status=status)

    def test_listed_failures_do_not_gate_and_keep_their_reasons(self):
        text = f"\ufeff# No threads\r\n# yet.\r\n  start/[hl]*  \r\n\r\n{RACE}# bug 7\r\nlifetime"
        crash = "say(f'begin {case}'); crash()"
        output = self.gate(text, {HOPS: WRONG, LAST: crash, RACE: WRONG, FREED: WRONG})
        listed = [HOPS, LAST, RACE, FREED]
        self.assert_verdicts(dict.fromkeys(listed, "known-failure"))
        reasons = [self.cases[name]["reason"] for name in listed]
        self.assertEqual(reasons, ["No threads yet.", "No threads yet.", "bug 7", None])
        self.assertEqual(self.cases[LAST]["failure"], "crash")
        self.assert_last_line(output, 2, 0, 4)

    def test_other_failures_still_gate(self):
        self.gate(HOPS, {HOPS: WRONG, LAST: WRONG}, status=1)

    def test_an_unexpected_pass_fails_the_run(self):
        output = self.gate(f"\n{PROBE}\n", {}, status=1)
        self.assert_verdicts({PROBE: "unexpected-pass"})
        self.assertIn("known:2 lists it as a known failure", output)

    def test_a_line_must_match_the_corpus_not_the_selection(self):
        self.gate(f"{HOPS}\n", {}, FIRST)
        output = self.gate("start/gone\n", {}, FIRST, status=1)
        self.assertIn("known:1: 'start/gone' matches no case in the corpus.", output)

    def test_an_unsupported_case_stays_unsupported(self):
        self.gate(PROBE, greets("core,destructors"))
        self.assert_verdicts({PROBE: "unsupported"})

    def test_bad_files(self):
        command = ["run", "--exec", EXEC, "--known-failures", "known"]
        self.assert_refused("cannot read known", *command)
        for contents, cause in [
            (b"\nstart/hops is broken\n", "known:2: 'start/hops is broken' has a space"),
            (HOPS.encode("utf-16"), "save the file as UTF-8"),
            (b"# why\rstart/hops\r", "ends in CR alone"),
            (b"#" * (2**20 + 1), "at most 1048576 bytes"),
        ]:
            self.file.write_bytes(contents)
            self.assert_refused(cause, *command, UPDATE)
            self.assertEqual(self.file.read_bytes(), contents)

    def test_update_keeps_comments_and_line_ends(self):
        before = f"# Header\n\nstart/*  # no threads\ngone\n# Rare\n {RACE} #as is\n{PROBE}"
        after = (
            f"# Header\n\n{HOPS}  # no threads\n{LAST}  # no threads\n# Rare\n {RACE} #as is\n"
            f"\n# No reason given yet.\n{FREED}\n"
        )
        script = dict.fromkeys([HOPS, LAST, RACE, FREED], WRONG)
        for line_end in ["\n", "\r\n"]:
            self.gate(before.replace("\n", line_end), script, UPDATE)
            self.assertEqual(self.file.read_bytes().decode(), after.replace("\n", line_end))
        self.gate(None, script)

    def test_update_leaves_cases_that_did_not_run(self):
        self.gate("start\n", {}, FIRST, UPDATE)
        self.assertEqual(self.file.read_text(), f"{HOPS}\n{LAST}\n")

    def test_update_creates_the_file_and_lists_only_what_gates(self):
        self.gate(None, {HOPS: WRONG, PROBE: WRONG}, UPDATE)
        self.assertEqual(self.file.read_text(), f"# No reason given yet.\n{HOPS}\n")
        self.gate(None, {HOPS: WRONG, PROBE: WRONG}, UPDATE, "--strict")
        self.assertEqual(self.file.read_text(), f"# No reason given yet.\n{HOPS}\n{PROBE}\n")

    def test_update_replaces_the_file_behind_a_link_and_keeps_its_mode(self):
        real = self.folder / "real"
        real.write_text(f"{FIRST}\n")
        real.chmod(0o640)
        self.file.symlink_to(real)
        with real.open() as old:
            self.gate(None, {}, UPDATE)
            self.assertEqual(old.read(), f"{FIRST}\n")
        self.assertTrue(self.file.is_symlink())
        self.assertEqual((real.read_text(), real.stat().st_mode & 0o777), ("", 0o640))
