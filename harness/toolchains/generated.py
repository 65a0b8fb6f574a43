"""Run `kcts fuzz --each` on the back ends of real Kotlin.

Options that are not named here go to `kcts fuzz`.
"""

import argparse
import shlex
import subprocess
import sys
from pathlib import Path

from harness.toolchains import native, twins, web
from harness.toolchains.matrix import TARGETS
from harness.toolchains.twins import BUILD, KCTS, Target, Word

CURRENT = ["kotlin-jvm", "kotlin-js", "kotlin-js-es2015", "kotlin-wasm", "kotlin-native"]
WEB = {
    web.JS: ("js", "-module-kind es"),
    web.ES2015: ("js", "-module-kind es -target es2015"),
    web.WASM: ("wasm-js", ""),
}
OUTCOMES = {0: "as expected", 1: "DIFFERS"}


def quoted(word: Word) -> str:
    return shlex.quote(str(word))


def web_commands(target: Target) -> tuple[str, str]:
    platform, options = WEB[target.back_end]
    toolchain = target.toolchain_folder
    libraries = web.fetch_libraries(platform, toolchain, BUILD / "generated" / target.name)
    compiler = (
        f"{toolchain}/launch {web.COMPILERS[platform]} -nowarn -libraries {quoted(libraries)}"
        f" -ir-output-name program {options}"
    )
    link = '-Xir-produce-js -Xir-dce -Xinclude="$KCTS_OUT/program.klib"'
    return (
        f'{compiler} -ir-output-dir "$KCTS_OUT" {{}}'
        f' && {compiler} -ir-output-dir "$KCTS_OUT/linked" {link}',
        f'{quoted(web.find_node())} {web.LAZILY} "$KCTS_OUT/linked/program.mjs"',
    )


def commands(target: Target) -> tuple[str, str]:
    """Those of --compile and of --each."""
    toolchain = target.toolchain_folder
    twins.ninja(toolchain / "kotlinc")
    if target.back_end in WEB:
        return web_commands(target)
    if target.back_end == native.NATIVE:
        return (
            f'{toolchain}/kotlinc -nowarn {{}} -o "$KCTS_OUT/program"',
            '"$KCTS_OUT/program.kexe"',
        )
    return (
        f'{toolchain}/kotlinc -nowarn {{}} -d "$KCTS_OUT"',
        f'java -XX:TieredStopAtLevel=1 -cp "$KCTS_OUT:{toolchain}/lib/*" ProgramKt',
    )


def fuzz(name: str, options: list[str]) -> str:
    print(f"\n== {name}", flush=True)
    compile_command, each = commands(TARGETS[name])
    command: list[Word] = [KCTS, "fuzz", "--compile", compile_command, "--each", each, *options]
    known_failures = Path("harness/adapters", name, "fuzz-known-failures.txt")
    if known_failures.exists() and not any(each.startswith("--replay") for each in options):
        command[2:2] = ["--known-failures", known_failures]
    return OUTCOMES.get(subprocess.run(command, check=False).returncode, "NOT COMPARED")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=CURRENT, metavar="NAME")
    arguments, options = parser.parse_known_args()
    outcomes = {name: fuzz(name, options) for name in arguments.only}
    print("", *(f"{name:17} {outcome}" for name, outcome in outcomes.items()), sep="\n")
    sys.exit(any(outcome != OUTCOMES[0] for outcome in outcomes.values()))


if __name__ == "__main__":
    main()
