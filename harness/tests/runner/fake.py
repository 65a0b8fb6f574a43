"""A fake implementation: fake.py SCRIPT.json [ID...] prints the expected logs, or misbehaves.

The script maps a case's id to Python source, which runs in place of that case. The keys "hello"
and "exit" replace the start and the end of the program in the same way.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

HELLO = "hello protocol=1 name=fake version=1.0 runs=machines capabilities=core,probes,destructors"
CATALOG = json.loads(Path(os.environ["KCTS_HOME"], "catalog.json").read_text())
LOGS = {case["id"]: case["logs"] for case in CATALOG["cases"] + CATALOG.get("self_tests", [])}


def raw(data):
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def say(*lines):
    raw("".join(f"kcts: {line}\n" for line in lines).encode())


def events(case, log=0):
    return [f"event {e['thread']} {e['kind']} {e['detail']}".strip() for e in LOGS[case][log]]


def play(case, *lines):
    say(f"begin {case}", *lines, f"end {case}")


def behave(case):
    play(case, *events(case), *(["round"] if len(LOGS[case]) > 1 else []))


def hang():
    time.sleep(600)


def crash():
    os.kill(os.getpid(), signal.SIGKILL)


def note_pid(pid):
    with Path("pids").open("a") as file:
        file.write(f"{pid}\n")


def leave_child(**options):
    note_pid(subprocess.Popen(["sleep", "600"], **options).pid)


def main():
    script = json.loads(Path(sys.argv[1]).read_text())
    ids = [word.split("/kotlin/cases/")[-1].removesuffix(".kt") for word in sys.argv[2:]]
    with Path("calls").open("a") as file:
        file.write(json.dumps(sys.argv[2:]) + "\n")
    scope = {**globals(), "ids": ids}
    exec(script.get("hello", "say(HELLO)"), scope)
    for case in ids:
        scope.update(case=case, good=events(case))
        exec(script.get(case, script.get("*", "behave(case)")), scope)
    exec(script.get("exit", ""), scope)


if __name__ == "__main__":
    main()
