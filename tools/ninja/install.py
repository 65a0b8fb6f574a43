"""What `make install` copies beyond `all`, and the tests of the package and of the adapter kit."""

from tools.ninja.build import PYTHON, Build
from tools.ninja.ref import LIBRARY_FLAGS, SHARED_FLAGS, adapter


def libraries(build: Build) -> list[str]:
    """libkont as it is installed: both forms show only its public symbols."""
    script, sources = "tools/package/merge.sh", " ".join(build.glob("ref/src", "*/*.c"))
    merged = build.command(
        "package/libkont.o",
        f"{script} $out '$cc' $cflags {LIBRARY_FLAGS} {sources}",
        [script, build.out("libkont.a")],  # The archive changes whenever a source or a header does.
    )
    soname = f"libkont.so.{build.version.split('.')[0]}"
    return [
        build.archive("package/libkont.a", [merged]),
        build.shared(
            f"package/libkont.so.{build.version}", [merged], f"{SHARED_FLAGS} -Wl,-soname,{soname}"
        ),
    ]


def describe(build: Build) -> None:
    static, shared = libraries(build)
    build.alias("package", "all", static, shared)
    template = build.glob("harness/template", "*.c")
    build.alias("check", *build.objects(template, "-Iharness/include -Wno-unused-parameter"))

    # These tests build with the user's plain compiler, which cannot link instrumented code.
    if build.options.instrumented:
        return
    unittest = f"KCTS_BUILD={build.options.directory} {PYTHON} -m unittest harness/tests/kit"
    build.test("adapter-guide", f"{unittest}/test_guide.py", ["package"])
    build.test("cpp-header", f"{unittest}/test_cpp.py", ["package"])
    build.test("install", f"{unittest}/test_install.py", ["package"])
    build.unittest("checkers", "ref/tests/checkers/test_checkers.py", ["package"])
    build.test("dist", f"{unittest}/test_dist.py", [], group="distcheck")

    # The library is compiled apart from the one that `kcts run` judges, so it is judged too.
    packaged = adapter(build, "package/adapter.so", static)
    run = f"{build.out('kcts')} run --strict --require all --quiet --adapter {packaged}"
    build.test("packaged-libkont", run, ["all", packaged])
