"""kcts-explorer, the flags that it needs, libkont compiled with them, and the tests."""

import re
from pathlib import Path
from string import Template

from tools.ninja.build import PYTHON, Build
from tools.ninja.ref import LIBRARY_FLAGS, SHARED_FLAGS

PACKAGE = "tools/package/kcts-explore.pc.in"
INCLUDE = "-Iharness/include"
# The explorer's functions that stand in for those of libraries which it does not link.
STAND_INS = "__tsan_* __sanitizer_* __atomic_* *Annotate* *Valgrind* ThreadSanitizer* _ZNSt*"


def compiler_flags() -> str:
    text = Path(PACKAGE).read_text()
    variables = dict(re.findall(r"(?m)^(\w+)=(.*)$", text))
    return Template(re.findall(r"(?m)^Cflags: -I\S+ (.*)$", text)[0]).substitute(variables)


def describe(build: Build, host: list[str]) -> None:
    """`host` is all of kcts-host but its way to run a race."""
    if build.options.instrumented:  # It takes a sanitizer's place.
        return
    own = build.objects(build.glob("harness/explore", "*.c"), f"{INCLUDE} -fexceptions")
    exports = " ".join(f"-Wl,--export-dynamic-symbol='{glob}'" for glob in STAND_INS.split())
    # If the host found this one, it would leave crashes to a sanitizer.
    hidden = "-Wl,--wrap=__sanitizer_set_death_callback"
    explorer = build.program("kcts-explorer", [*host, *own], f"-ldl {exports} {hidden}")
    sources = [*build.glob("ref/src", "**/*.c"), *build.glob("harness/adapters/libkont", "*.c")]
    flags = f"{LIBRARY_FLAGS} {INCLUDE} -DLIBKONT_VERSION='\"{build.version}\"' -O1"
    objects = build.objects(sources, f"{flags} {compiler_flags()}", variant="-explore")
    library = build.archive("explore/libkont.a", [o for o in objects if "/ref/src/" in o])
    adapter = build.shared(
        "adapters/libkont-explore.so",
        [*(o for o in objects if "/ref/src/" not in o), library],
        f"{SHARED_FLAGS} -Wl,--exclude-libs,libkont.a",
    )
    # gcc links -ltsan to what it compiles with these flags, and must find this first.
    stub = build.command("explore/libtsan.so", "echo '/* kcts-explorer has the hooks. */' >$out")
    places = "-e 's|^includedir=.*|includedir=$${pcfiledir}/source/harness/include|'"
    places += " -e 's|^stubdir=.*|stubdir=$${pcfiledir}/explore|'"
    package = build.command(
        "kcts-explore.pc",
        f"sed -e s/@VERSION@/{build.version}/ {places} {PACKAGE} >$out",
        [PACKAGE],
    )
    build.alias("all", explorer, adapter, stub, package)

    # The tests compile their own runtimes. These objects only hold the sources to our warnings.
    linted = build.objects(build.glob("harness/tests/explore", "*.c"), INCLUDE)
    run = f"KCTS_BUILD={build.options.directory} {PYTHON} -m unittest"
    run += " discover -s harness/tests/explore"
    build.test("explore", f"KCTS_CC={build.options.cc} {run}", ["all", *linted])
