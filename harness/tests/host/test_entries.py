"""A runtime that is half done: entries that are absent, and entries that break the ABI."""

import unittest

from support import SANITIZED, run_altered, run_host

RESUMES = "start/or-return/returns-after-suspending"
JOB = "job/cancel/while-completing"
CHILDREN = "race/look/children-against-a-childs-end"


class AbsentEntryTest(unittest.TestCase):
    def test_only_the_cases_that_call_it_are_unsupported(self):
        for fault in ("absent", "beyond-the-size"):
            done, cases = run_altered("jobs.is_cancelled", fault, "job/cancel", "job/report")
            self.assertEqual(done.returncode, 0, done.stdout)
            self.assertEqual({case["verdict"] for case in cases.values()}, {"pass", "unsupported"})
            self.assertIn("jobs.is_cancelled", cases[JOB]["reason"])

    def test_an_entry_may_refuse_its_arguments(self):
        done, cases = run_altered("jobs.job_new", "refuses", "job", "builder", "channel")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertEqual(cases[JOB]["reason"], "jobs.job_new refuses these arguments")

    @unittest.skipIf(SANITIZED, "what the case has left would count as a leak")
    def test_the_host_goes_on_after_a_refusal(self):
        status, lines, _ = run_host("jobs.job_new", "refuses", JOB, RESUMES)
        self.assertEqual(lines[1], "kcts: unsupported jobs.job_new these arguments")
        self.assertEqual((status, lines[-1]), (0, f"kcts: end {RESUMES}"))

    def test_await_works_without_a_completable_deferred(self):
        done, cases = run_altered("deferred.deferred_new", "absent", "builder/async", "job/report")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertEqual(cases["builder/async/default-returns"]["verdict"], "pass")
        self.assertIn("deferred.deferred_new", {case["entry"] for case in cases.values()})

    def test_its_name_is_spelt_as_its_capability(self):
        entry = "start_with_parameter.start_unintercepted_or_return"
        status, lines, _ = run_host(entry, "absent", "start/or-return/lambda/with-parameter")
        self.assertEqual(status, 0)
        self.assertEqual(
            lines[-1], "kcts: unsupported start-with-parameter.start_unintercepted_or_return"
        )

    def test_the_host_cannot_do_without_some(self):
        for entry, fault in [("core.retain", "absent"), ("core.inspect", "beyond-the-size")]:
            done, _ = run_altered(entry, fault, RESUMES)
            self.assertEqual(done.returncode, 2)
            self.assertIn(f"lacks {entry}", done.stderr)

    def test_longer_tables_are_accepted(self):
        done, cases = run_altered("", "", RESUMES, JOB)
        self.assertEqual([case["verdict"] for case in cases.values()], ["pass"] * 2, done.stderr)


class InvalidEntryTest(unittest.TestCase):
    def test_it_is_blamed_by_name(self):
        for case, entry, fault, text in [
            (JOB, "jobs.job_new", "null", "returned null where a job is due"),
            (JOB, "jobs.job_new", "unit", "returned Unit where a job is due"),
            (JOB, "jobs.job_new", "zero", "returned an invalid outcome"),
            (JOB, "jobs.job_new", "throws-null", "threw null where an exception is due"),
            (JOB, "jobs.cancel", "throws-box", "threw a box where an exception is due"),
            (JOB, "jobs.cancel", "suspends", "returned COROUTINE_SUSPENDED"),
            (JOB, "jobs.is_active", "box", "returned a box where a boolean is due"),
            (JOB, "core.exception_new", "unit", "returned Unit where an exception is due"),
            (RESUMES, "core.box", "box", "returned a box of another word"),
            (RESUMES, "core.unit", "null", "returned null where Unit is due"),
            (RESUMES, "core.frame_new", "null", "returned null where a frame is due"),
            (RESUMES, "core.continuation_new", "unit-failure", "passed Unit to the case's resumer"),
            (CHILDREN, "jobs.for_each_child", "null-argument", "passed null to the case's action"),
        ]:
            with self.subTest(entry=entry, fault=fault):
                result = run_altered(entry, fault, case)[1][case]
                self.assertEqual((result["verdict"], result["entry"]), ("fail", entry))
                self.assertIn(text, result["message"])

    def test_a_case_that_goes_astray_does_not_break_the_abi(self):
        """Each entry may return this, but the case takes it for a job or an exception."""
        for case, entry, fault in [
            ("builder/messages/of-scopes", "context.get", "null"),
            ("builder/messages/of-scopes", "jobs.invoke_on_completion", "null-argument"),
            ("builder/messages/of-launch-and-async", "jobs.invoke_on_completion", "null-argument"),
        ]:
            with self.subTest(case):
                results = run_altered(entry, fault, case)[1].values()
                self.assertLessEqual({result["verdict"] for result in results}, {"pass", "fail"})
                self.assertIn("cannot-call", [each["actual"][-1]["kind"] for each in results])

    def test_a_box_of_the_runtimes_own_is_no_address(self):
        _, lines, _ = run_host("core.start_unintercepted_or_return", "box", RESUMES)
        self.assertIn("value corrupt-box-7", "\n".join(lines))


class ResourceTest(unittest.TestCase):
    def test_a_thread_that_the_host_cannot_start_is_no_verdict(self):
        case = "start/or-return/continues-on-resumers-thread"
        status, lines, errors = run_host("", "no-threads", case)
        self.assertEqual(status, 2)
        self.assertIn("kcts-host: cannot start a thread", errors)
        self.assertNotIn(f"kcts: end {case}", lines)
        self.assertEqual(run_altered("", "no-threads", case)[0].returncode, 2)
