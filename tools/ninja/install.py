"""What `make install` copies beyond `all`, and the tests of the package and of the adapter kit."""

from tools.ninja.build import PYTHON, Build
from tools.ninja.ref import LIBRARY_FLAGS, SHARED_FLAGS, adapter


def merge(build: Build, name: str, sources: list[str]) -> str:
    script = "tools/package/merge.sh"
    return build.command(
        f"package/{name}.o",
        f"{script} $out '$cc' $cflags {LIBRARY_FLAGS} {' '.join(sources)}",
        [script, build.out("libkont.a")],  # The archive changes whenever a source or a header does.
    )


def libraries(build: Build) -> list[str]:
    """libkont as it is installed. Flows are an object of their own, for a linker to leave out."""
    flows = build.glob("ref/src/flows", "*.c")
    core = [source for source in build.glob("ref/src", "*/*.c") if source not in flows]
    merged = [merge(build, "core", core), merge(build, "flows", flows)]
    soname = f"libkont.so.{build.version.split('.')[0]}"
    return [
        build.archive("package/libkont.a", merged),
        build.shared(
            f"package/libkont.so.{build.version}", merged, f"{SHARED_FLAGS} -Wl,-soname,{soname}"
        ),
    ]


def describe(build: Build) -> None:
    static, shared = libraries(build)
    script = "tools/package/reference.py"
    read = [script, "VERSION", *build.glob("ref/include", "**/*.h")]
    build.alias("reference", build.command("reference.html", f"{PYTHON} {script} $out", read))
    build.alias("package-libkont", static, shared, "reference")
    build.alias("package", "all", "package-libkont")
    template = build.glob("harness/template", "*.c")
    build.alias("check", *build.objects(template, "-Iharness/include -Wno-unused-parameter"))

    # These tests build with the user's plain compiler, which cannot link instrumented code.
    if build.options.instrumented:
        return
    for name, script, needs in [
        ("adapter-guide", "harness/tests/kit/test_guide.py", "package"),
        ("cpp-header", "harness/tests/kit/test_cpp.py", "package"),
        ("install", "harness/tests/kit/test_install.py", "package"),
        ("checkers", "ref/tests/checkers/test_checkers.py", "package"),
        ("embedding", "ref/tests/embedding/test_package.py", "package-libkont"),
    ]:
        build.unittest(name, script, [needs], "check-package")
    build.unittest("dist", "harness/tests/kit/test_dist.py", group="distcheck")

    # The library is compiled apart from the one that `kcts run` judges, so it is judged too.
    packaged = adapter(build, "package/adapter.so", static)
    run = f"{build.out('kcts')} run --strict --require all --quiet --adapter {packaged}"
    build.test("packaged-libkont", run, ["all", packaged], "check-package")
