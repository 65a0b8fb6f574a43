"""Floods, stray children and signals end in bounded time, and leave no process behind."""

import os
import signal
import subprocess
import time
from pathlib import Path

from support import ALL, BEGIN, DEAF, EXEC, FIRST, HOPS, KCTS, LAST, PATIENCE, RunnerTest


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def is_alive(pid):
    """A zombie is not: in a container, nobody may be there to reap it."""
    try:
        return ") Z " not in Path("/proc", pid, "stat").read_text()
    except OSError:
        return False


class Floods(RunnerTest):
    def test_what_is_kept_of_a_flood_is_bounded(self):
        script = {
            FIRST: "play(case, *good * 100000)",
            HOPS: "raw(b'first\\n' + b'noise\\n' * 200000 + b'last\\n'); behave(case)",
            LAST: "play(case, *[good[0] + 'x' * 10000] * 500)",
        }
        output = self.run_fake(script, "--isolate", status=1)
        self.assert_verdicts({FIRST: "fail", LAST: "fail"})
        flooded = self.cases[FIRST]
        self.assertEqual(len(flooded["actual"]) + flooded["actual_omitted"], 100000)
        self.assertRegex(self.cases[HOPS]["diagnostics"], r"(?s)^first\n.*lines omitted.*last\n$")
        self.assertLess((self.folder / "results.json").stat().st_size, 100_000)
        self.assertLess(len(output), 10_000)


class Children(RunnerTest):
    def test_children_that_hold_the_pipes_neither_stall_nor_survive(self):
        script = {HOPS: "leave_child(); leave_child(start_new_session=True); behave(case)"}
        self.run_fake(script, "--timeout", "600")
        self.assert_verdicts({})
        self.assert_no_survivors()

    def test_output_that_arrives_after_the_exit_counts(self):
        """As from `exec > >(tee log)`. This child starts to copy once its parent has gone."""
        relay = (
            "parent = os.getpid(); ends = os.pipe()\n"
            "if os.fork() == 0:\n"
            "    os.close(ends[1]); text = os.fdopen(ends[0], 'rb').read()\n"
            "    while os.getppid() == parent: time.sleep(0.01)\n"
            "    time.sleep(0.3); raw(text); os._exit(0)\n"
            "os.dup2(ends[1], 1); say(HELLO)"
        )
        self.run_fake({"hello": relay})
        self.assert_verdicts({})

    def test_a_child_that_the_runner_inherited_is_spared(self):
        script = f'sleep 600 >/dev/null 2>&1 & echo $! >spared; exec "$0" run --exec "{EXEC}"'
        self.assertEqual(self.call(["sh", "-c", script, KCTS]).returncode, 0)
        pid = int((self.folder / "spared").read_text())
        os.kill(pid, signal.SIGKILL)  # Raises if it is gone.


class Signals(RunnerTest):
    def interrupt(self, number):
        hang = DEAF + BEGIN + "leave_child(start_new_session=True); Path('ready').touch(); hang()"
        self.script({LAST: hang})
        known = self.folder / "known"
        known.write_text(f"{FIRST}x\n")
        command = [KCTS, "run", "--exec", EXEC, "--timeout", "600", "--json", "results.json"]
        command += ["--known-failures", "known", "--update-known-failures"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=self.folder, env=self.environment, **pipes) as runner:
            eventually((self.folder / "ready").exists)
            runner.send_signal(number)
            output, _ = runner.communicate(timeout=PATIENCE)
        self.assertEqual(runner.returncode, 2)
        self.assertIn("The run is incomplete", output)
        self.load_results()
        self.assert_verdicts({}, [FIRST, HOPS])
        self.assertEqual((self.results["complete"], self.results["not_run"]), (False, ALL[2:]))
        self.assertEqual(known.read_text(), f"{FIRST}x\n")
        self.assert_no_survivors()

    def test_sigkill_leaves_no_hung_child(self):
        self.script({FIRST: DEAF + BEGIN + "leave_child(); Path('ready').touch(); hang()"})
        command = [KCTS, "run", "--exec", EXEC, "--timeout", "600", "--quiet"]
        options = {"cwd": self.folder, "env": self.environment, "start_new_session": True}
        with subprocess.Popen(command, **options) as runner:
            eventually((self.folder / "ready").exists)
            os.killpg(runner.pid, signal.SIGKILL)
        pids = (self.folder / "pids").read_text().split()
        self.assertEqual(len(pids), 2)
        self.assertTrue(eventually(lambda: not any(map(is_alive, pids))))

    def test_ctrl_c(self):
        self.interrupt(signal.SIGINT)

    def test_sigterm(self):
        self.interrupt(signal.SIGTERM)
