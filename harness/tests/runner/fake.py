"""A fake implementation: fake.py SCRIPT [ID...] prints the expected logs, or misbehaves.

The script maps a case's id to Python source, which runs in place of that case. The keys "hello"
and "exit" replace the start and the end of the program in the same way.

The tests start it thousands of times, so it imports only the modules that its script names.
"""

import posix
import sys
import time

HELLO = "hello protocol=1 name=fake version=1.0 runs=machines capabilities=core,probes,destructors"
IMPORTS = {
    "os.": "import os",
    "signal.": "import signal",
    "Path(": "from pathlib import Path",
    "leave_child": "import subprocess",
}
SIGUSR1 = 10  # Unlike SIGSEGV, it leaves no core file.


def read(path):
    with open(path, encoding="utf-8") as file:
        return file.read()


def append(path, line):
    with open(path, "a", encoding="utf-8") as file:
        file.write(f"{line}\n")


LOGS = eval(read(posix.environ[b"KCTS_HOME"] + b"/logs"))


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
    play(case, *([*events(case), "round"] * 200 if len(LOGS[case]) > 1 else events(case)))


def hang():
    time.sleep(600)


def crash(signal=SIGUSR1):
    posix.kill(posix.getpid(), signal)


def note_pid(pid):
    append("pids", pid)


def leave_child(**options):
    note_pid(sys.modules["subprocess"].Popen(["sleep", "600"], **options).pid)


def main():
    text = read(sys.argv[1])
    script = eval(text)
    ids = [word.split("/kotlin/cases/")[-1].removesuffix(".kt") for word in sys.argv[2:]]
    append("calls", sys.argv[2:])
    scope = {**globals(), "ids": ids}
    exec("\n".join(line for word, line in IMPORTS.items() if word in text), scope)
    exec(script.get("hello", "say(HELLO)"), scope)
    for case in ids:
        scope.update(case=case, good=events(case))
        exec(script.get(case, script.get("*", "behave(case)")), scope)
    exec(script.get("exit", ""), scope)


if __name__ == "__main__":
    main()
