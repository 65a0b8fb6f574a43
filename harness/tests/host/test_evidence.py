"""What the host tells beyond the log: exceptions, where it stopped, and traces."""

import signal
import unittest

from support import SANITIZED, run, run_altered, run_host, start_host

RESUMES = "start/or-return/returns-after-suspending"
ON_A_THREAD = "start/or-return/continues-on-resumers-thread"
RACE = "race/safe/resume-against-resume"
SUSPEND = "core.suspend_unintercepted_or_return"


class ExceptionTest(unittest.TestCase):
    def test_it_names_the_entry_that_threw_it_first(self):
        """It goes through the case's frame, and the case needs no `exceptions`."""
        for case, entry, kind in [
            (RESUMES, SUSPEND, "start"),
            ("start/create/runs-nothing-until-resumed", "core.frame_new", "uncaught"),
            ("dispatch/single-thread/closed-by-its-own-task", "executors.close", "uncaught"),
            ("safe/later/value", "safe.suspend_coroutine", "call"),
        ]:
            with self.subTest(entry):
                result = run_altered(entry, "throws", case)[1][case]
                self.assertNotIn("exceptions", result["needs"])
                name, text = "IllegalArgumentException#1", "IllegalArgumentException: not written"
                self.assertEqual(
                    result["exceptions"],
                    [{"name": name, "entry": entry, "text": text, "stack": []}],
                )
                self.assertIn(
                    kind, [each["kind"] for each in result["actual"] if name in each["detail"]]
                )

    def test_the_class_is_the_runtimes_if_the_adapter_tells_it(self):
        case = "job/handler/of-waiting-parent-throws"
        for entry, fault, text in [
            ("", "", "CompletionHandlerException: Exception"),
            ("exceptions.class_name", "beyond-the-size", "Throwable: Exception"),
            ("exceptions.class_name", "throws", "Throwable: Exception"),
        ]:
            _, lines, _ = run_host(entry, fault, case)
            self.assertRegex("\n".join(lines), rf"kcts: exception Throwable#1 jobs.complete {text}")
            self.assertEqual(lines[-1], f"kcts: end {case}")


class StopTest(unittest.TestCase):
    def assert_stopped(self, entry, fault, case):
        result = run_altered(entry, fault, case)[1][case]
        self.assertEqual((result["verdict"], result["stopped"]["entry"]), ("crash", entry))
        if SANITIZED:
            self.assertIn("Sanitizer", result["diagnostics"])
        else:
            self.assertRegex(result["stopped"]["stack"][0], rf"^{fault}_here.* at .*altered\.c:\d+")

    def test_a_crash_names_the_innermost_entry(self):
        self.assert_stopped(SUSPEND, "crash", RESUMES)

    @unittest.skipIf(SANITIZED, "ThreadSanitizer has no signal stack")
    def test_a_stack_overflow_on_any_thread(self):
        self.assert_stopped("core.resume_with", "overflow", RESUMES)
        self.assert_stopped("core.resume_with", "overflow", ON_A_THREAD)
        self.assert_stopped(
            "executors.close", "overflow", "dispatch/single-thread/closed-by-its-own-task"
        )

    @unittest.skipIf(SANITIZED, "a sanitizer may keep the signal")
    def test_the_runtimes_own_handler_stays(self):
        self.assertEqual(run_host(SUSPEND, "crash", RESUMES, KCTS_OWN_HANDLER="1")[0], 42)

    def test_a_hang_on_any_thread_of_the_case(self):
        for case in (RESUMES, ON_A_THREAD):
            with self.subTest(case), start_host("core.resume_with", "hang", case) as host:
                self.assertEqual(host.stderr.readline(), "hanging\n")
                host.terminate()
                lines = host.stdout.read().splitlines()
                self.assertEqual(host.wait(), -signal.SIGTERM)
                self.assertIn("kcts: stopped core.resume_with", lines)
                self.assertTrue(SANITIZED or any("altered.so(+0x" in line for line in lines))

    def test_what_a_race_held_back_is_not_lost(self):
        for fault, status in [("abort-later", -signal.SIGABRT), ("exit-later", 3)]:
            actual, lines, _ = run_host("core.continuation_new", fault, RACE)
            self.assertEqual(actual, status)
            self.assertEqual(lines.count("kcts: round"), 1)
            self.assertEqual("kcts: stopped core.continuation_new" in lines, status < 0)


class TraceTest(unittest.TestCase):
    def test_it_shows_both_directions(self):
        _, lines, _ = run_host("", "", ON_A_THREAD, KCTS_TRACE="1")
        trace = "\n".join(line.removeprefix("kcts: trace ") for line in lines)
        self.assertRegex(
            trace,
            r'thread1 -> core.resume_with\((frame@\d+), value ("\w+")\)\n'
            r"thread1   <- machine.invoke_suspend\(\1, value \2\)\n",
        )
        self.assertRegex(trace, r"\nmain +suspended\n")
        self.assertNotRegex(trace, r"core\.(retain|release|inspect|same|box|unit)")

    def test_it_changes_no_log(self):
        topics = ("start", "lifetime", "frame", "job/cancel", "race/safe")
        done, cases = run("adapters/libkont.so", *topics, "--trace")
        verdicts = {case["verdict"] for case in cases.values()}
        self.assertEqual(verdicts - {"inconclusive"}, {"pass"}, done.stdout[-2000:])
        self.assertIn("The trace ends here", done.stdout)
