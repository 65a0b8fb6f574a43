"""A compiler and a launcher that understand no Kotlin, and have the faults they are told to have.

Usage: fake_kotlin.py compile|run|both FILE. $FAULTS maps a fault to a regular expression, and a
program whose text matches has that fault. Each file that is compiled is added to $SOURCES.
"""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

FAULTS = json.loads(os.environ.get("FAULTS", "{}"))
PLAIN, AT_ONCE, SUSPENDING = range(3)


def has(fault, text):
    return fault in FAULTS and re.search(FAULTS[fault], text, re.DOTALL)


def programs_of(source):
    """The text of each program of a batch, or of the only one."""
    return source.split("fun callPlain")[0].split("\n// ")[1:] or [source]


def compile_file(path, source):
    with open(os.environ["SOURCES"], "a", encoding="utf-8") as sources:
        print(json.dumps(source), file=sources)
    print("warning: a compiler may chatter")
    programs = programs_of(source)
    named = [text for text in programs if has("refuse-by-line", text)]
    for text in named:
        line = source[: source.index(text)].count("\n") + 2
        print(f"{path}:{line}:1: error: no support for f_{line}s1", file=sys.stderr)
    if named:
        sys.exit(1)
    if any(has("refuse", text) for text in programs):
        sys.exit(f"{path}:1:1: error: not yet supported")
    if any(has("compiler-crash", text) for text in programs):
        os.kill(os.getpid(), signal.SIGSEGV)
    Path(os.environ["KCTS_OUT"], "compiled").write_text(source, encoding="utf-8")


def run_way(text, manner, failing, batch):
    print("note 1", flush=True)
    if manner == SUSPENDING and has("crash", text):
        os.kill(os.getpid(), signal.SIGKILL)
    if manner == SUSPENDING and has("exit", text):
        sys.exit(0)
    if manner == SUSPENDING and has("hang", text):
        child = subprocess.Popen(["sleep", "600"], start_new_session=True)
        Path(os.environ["SOURCES"] + ".pid").write_text(str(child.pid), encoding="utf-8")
        child.wait()
    if manner == SUSPENDING and has("lost", text):
        return
    if manner == PLAIN and has("plain", text):
        print("Failure(java.lang.NullPointerException)")
    elif manner == SUSPENDING and has("cast", text):
        print("Failure(java.lang.ClassCastException: of a name)")
    elif (
        (manner == SUSPENDING and not failing and has("value", text))
        or (manner == SUSPENDING and failing and has("swallow", text))
        or (manner == AT_ONCE and has("at-once", text))
        or (manner == SUSPENDING and batch and has("batch-only", text))
    ):
        print("Success(2)")
    else:
        print("Failure(java.lang.Exception: boom)" if failing else "Success(1)")


def run_single(source):
    manner = SUSPENDING if "park(" in source else AT_ONCE if "suspend" in source else PLAIN
    run_way(source, manner, "boom" in source, batch=False)


def run_batch(programs):
    for index, text in enumerate(programs):
        print(f"kcts-fuzz begin {index}")
        if index > 0 and has("crash-in-company", text):
            sys.exit("out of memory")
        for failing in (0, 1):
            for manner in (PLAIN,) if has("skip", text) else (PLAIN, AT_ONCE, SUSPENDING):
                print(f"kcts-fuzz way {manner} {failing}")
                run_way(text, manner, failing, batch=True)
        print("kcts-fuzz end")
    if any(has("status", text) for text in programs):
        sys.exit(3)


def run(source):
    programs = programs_of(source)
    for index, text in enumerate(programs):
        if has("verify", text):
            sys.exit(f"java.lang.VerifyError: Bad type\n  Location: ProgramKt.f_{index}s1()")
        if has("misleading-verify", text):
            sys.exit("java.lang.VerifyError: Bad type\n  Location: ProgramKt.f_0s1()")
    if "kcts-fuzz" in source:
        run_batch(programs)
    else:
        run_single(source)


def main():
    step, path = sys.argv[1], Path(sys.argv[2])
    if step != "run":
        compile_file(path, path.read_text(encoding="utf-8"))
    if step != "compile":
        run(Path(os.environ["KCTS_OUT"], "compiled").read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
