"""kcts fuzz --each --known-failures, on a fake compiler with planted faults."""

from test_kotlin import LEAST_OBJECT, LEAST_TAILREC, OBJECT, ONE_STEP, TAILREC, TWO_STEPS, Case

WRONG_VALUE = f"{LEAST_TAILREC}  prints something else"
# Only four callees are left, so that a few programs have each of them, and some have two.
FEW = ["--programs", "40", "--without", "callee:[!ct]*,callee:c[!o]*,callee:cov*"]


class Known(Case):
    def known(self, text, *arguments, commands=ONE_STEP, **faults):
        file = self.folder / "known.txt"
        file.write_bytes(text.encode())
        return self.fuzz(*commands, *FEW, "--known-failures", file, *arguments, faults=faults)

    def test_listed_faults_are_counted_with_their_reasons_for_any_seed(self):
        text = f"# Wrong\n# value.\n{WRONG_VALUE}\n\n{LEAST_OBJECT} rejected: no support # Not yet."
        untidy = "\ufeff\r\n" + text.replace("\n", " \r\n").replace(" ", " \t ") + "\r\n\r\n"
        for listing, seed in (text, "1"), (untidy, "700"):
            done = self.known(listing, "--seed", seed, value=TAILREC, refuse_by_line=OBJECT)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
            rejected = self.count("callee:companion")
            known = sum("tailrec" in each or "companion" in each for each in self.recipes())
            self.assertRegex(done.stdout, rf"\n +{known - rejected} +[34]  Wrong value.\n")
            self.assertRegex(done.stdout, rf"\n +{rejected} +[56]  Not yet.\n")
            totals = f"\n{40 - known} agreed, 0 differed, 0 rejected, {known} failed as listed\n"
            self.assertIn(totals, done.stdout)

    def test_a_listed_crash_leaves_no_program_untried(self):
        for fault, manner in ("crash", "crashes"), ("compiler_crash", "crashes the compiler"):
            text = f"{LEAST_TAILREC} {manner}"
            done = self.known(text, "--programs", "12", commands=TWO_STEPS, **{fault: TAILREC})
            count = self.count("callee:tailrec")
            self.assertEqual(done.returncode, 0)
            self.assertIn(f"\n{12 - count} agreed, 0 differed, 0 rejected, {count} f", done.stdout)

    def test_only_the_lines_own_program_needs_a_word_in_parentheses(self):
        line = "(type:long) (point:safe) (operand:let) callee:tailrec (start:reference)"
        line += " prints something else"
        self.assertEqual(self.known(line, value=TAILREC).returncode, 0)
        self.assertIn("type:long point:safe operand:let callee:tailrec", self.compiled()[-1])
        for word in "type:long", "point:safe", "operand:let", "start:reference":
            done = self.known(line.replace(f"({word})", word), value=TAILREC)
            self.assertEqual(done.returncode, 1, word)

    def test_a_new_fault_is_shown(self):
        done = self.known(WRONG_VALUE, "--keep-going", value=f"{TAILREC}|{OBJECT}")
        self.assertEqual(done.returncode, 1)
        self.assertIn(f"prints something else: {LEAST_OBJECT}\n", done.stdout)
        self.assertNotIn(f": {LEAST_TAILREC}\n", done.stdout)

    def test_a_new_fault_does_not_hide_behind_a_listed_one(self):
        self.known("")
        seed = 1 + next(
            index
            for index, recipe in enumerate(self.recipes())
            if "tailrec" in recipe and "companion" in recipe
        )
        alone = ["--seed", str(seed), "--programs", "1"]
        self.assertEqual(self.known(WRONG_VALUE, *alone, value=TAILREC).returncode, 0)
        for faults, totals in [
            ({"value": f"{TAILREC}|{OBJECT}"}, "1 differed, 0 rejected"),
            ({"refuse_by_line": TAILREC, "value": OBJECT}, "1 differed, 0 rejected"),
            ({"refuse_by_line": f"{TAILREC}|{OBJECT}"}, "0 differed, 1 rejected"),
        ]:
            text = f"{LEAST_TAILREC} rejected: no" if "refuse_by_line" in faults else WRONG_VALUE
            done = self.known(text, *alone, **faults)
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(f"\n0 agreed, {totals}, 0 failed as listed\n", done.stdout)
            self.assertRegex(done.stdout, "callee:companion")

    def test_another_way_of_failing_is_not_excused(self):
        for text, faults, now in [
            (WRONG_VALUE, {"value": TAILREC, "late_crash": TAILREC}, "crashes"),
            (WRONG_VALUE, {"value": TAILREC, "late_cast": TAILREC}, "throws java.lang.ClassCast"),
            (WRONG_VALUE, {"refuse_by_line": TAILREC}, "rejected: no support"),
            (f"{LEAST_TAILREC} rejected: not yet", {"refuse_by_line": TAILREC}, "rejected: no s"),
            (f"{LEAST_TAILREC} rejected: e", {"value": TAILREC}, "prints something else"),
        ]:
            with self.subTest(now):
                done = self.known(text, "--programs", "6", **faults)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stdout, f"known.txt:1: the program is listed .* now `{now}")
                self.assertIn(" 0 failed as listed\n", done.stdout)

    def test_a_fault_that_is_gone_fails_the_run_unless_its_shape_is_left_out(self):
        done = self.known(f"\n{WRONG_VALUE}", "--programs", "1")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, "known.txt:2: .* but agrees. Delete the line.")
        self.assertEqual(self.known(WRONG_VALUE, "--without", "callee:tailrec").returncode, 0)

    def test_a_bad_file_is_refused_before_any_compiling(self):
        for text, cause in [
            (f"# Why.\n{LEAST_TAILREC}  # No manner.", "known.txt:2: after the program, say how"),
            ("job/cancel/*  fail", "known.txt:1: a program starts with a type"),
            ("type:int point:later (callee:none) start:lambda hangs", "'callee:none' is no shape"),
            ("type:int point:later (callee:local) start:lambda hangs", "would fit every program"),
            ("type:int point:later", "must lead from a point to a start"),
            ("type:int" + " point:later" * 20, "must lead from a point to a start"),
            (f"# Why.\r{WRONG_VALUE}", "known.txt:1: a line ends in CR alone"),
            ("\0".join(WRONG_VALUE), "it holds a NUL byte"),
        ]:
            with self.subTest(cause):
                done = self.known(text)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)
                self.assertEqual(self.compiled(), [])
