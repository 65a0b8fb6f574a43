"""libkont as two files, and the tests that they work."""

from functools import cache

from tools.ninja.build import PYTHON, Build
from tools.ninja.ref import adapter


@cache
def two_files(build: Build) -> tuple[str, str]:
    """kont.c and kont.h."""
    script = "tools/package/amalgamate.py"
    read = [script, "VERSION", *build.glob("ref/include", "**/*.h")]
    run = f"{PYTHON} {script} $out"
    source = build.command("amalgamation/kont.c", run, [*read, *build.glob("ref/src", "*/*.[ch]")])
    return source, build.command("amalgamation/kont.h", run, read)


def describe(build: Build) -> None:
    source, header = two_files(build)
    build.alias("amalgamation", source, header)
    if build.options.instrumented:
        return
    # Two files' `static int n;` would silently be one variable, but for -Wredundant-decls.
    flags = "-U_GNU_SOURCE -Wredundant-decls -fPIC -O1"
    (library,) = build.objects([source], flags, [header])
    flags = f"-I{build.out('amalgamation')} -DKONT_STRICT"
    example = build.objects(["ref/examples/cancel.c"], flags, [header], "-amalgamation")
    program = build.program("tests/amalgamation/cancel", [*example, library])
    whole = adapter(build, "tests/amalgamation/adapter.so", library)
    run = f"{program} >{program}.out && diff ref/examples/cancel.out {program}.out"
    run += f" && {build.out('kcts')} run --strict --require all --quiet --adapter {whole}"
    build.test("amalgamation", run, ["all", program, whole], "check-package")
