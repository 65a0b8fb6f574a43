"""traits.json, which tells triage what each case exercises, and the tests of triage on libkont."""

from tools.ninja.amalgamation import two_files
from tools.ninja.build import PYTHON, Build
from tools.ninja.ref import adapter


def describe(build: Build, corpus: list[str], catalog: str) -> None:
    """`corpus` is the host without its `main`."""
    source, header = two_files(build)
    plain = "-O0 -g0 -fPIC -fno-sanitize=all"
    hooked = f"{plain} -fvisibility=hidden -fsanitize-coverage=trace-pc -finstrument-functions"
    (library,) = build.objects([source], hooked, [header], "-recorded")
    recorded = adapter(build, "recorded/libkont.so", library)
    own = build.objects(["harness/recorder/recorder.c"], "-Iharness/include -fno-sanitize=all")
    hooks = "__sanitizer_cov_trace_pc", "__cyg_profile_func_enter", "__cyg_profile_func_exit"
    flags = " ".join(["-ldl", *(f"-Wl,--export-dynamic-symbol={hook}" for hook in hooks)])
    recorder = build.program("recorded/kcts-recorder", [*own, *corpus], flags)
    read = [catalog, recorder, recorded]
    run = f"{PYTHON} -m tools.traits {' '.join(read)} $out"
    scripts = ["tools/traits.py", "tools/export/scan.py"]
    build.alias("all", build.command("traits.json", run, [*read, *scripts]))

    if build.options.directory == "build":  # It builds a faulty libkont as the mutants do.
        build.unittest("triage", "discover -s harness/tests/triage", ["all"])
