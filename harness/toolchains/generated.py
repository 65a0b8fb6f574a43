"""Run `kcts fuzz --each` on the back ends of real Kotlin, or on an optimiser behind the JVM's.

Options that are not named here go to `kcts fuzz`.
"""

import argparse
import shlex
import subprocess
import sys
from pathlib import Path

from harness.toolchains import jvm_tools, kit, native, twins, web
from harness.toolchains.matrix import TARGETS
from harness.toolchains.oracle import ORACLE, excuses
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


def optimiser_commands(name: str, toolchain: Path) -> tuple[str, str]:
    rules = (jvm_tools.FOLDER / "program.pro").resolve()
    rules.parent.mkdir(exist_ok=True)
    rules.write_text((kit.OWN / "keep.pro").read_text().replace("kcts.jvm.Main", "ProgramKt"))
    inputs: list[Word] = ["in.jar", *sorted(toolchain.resolve().glob("lib/*.jar"))]
    optimise = " ".join(map(quoted, jvm_tools.optimising(name, rules, inputs, "out.jar")))
    return (
        f'{toolchain}/kotlinc -nowarn {{}} -d "$KCTS_OUT/in.jar" && cd "$KCTS_OUT" && {optimise}',
        'java -XX:TieredStopAtLevel=1 -cp "$KCTS_OUT/out.jar" ProgramKt',
    )


def commands(name: str) -> tuple[str, str]:
    """Those of --compile and of --each."""
    target = TARGETS.get(name, ORACLE)
    toolchain = target.toolchain_folder
    twins.ninja(toolchain / "kotlinc")
    if name in jvm_tools.OPTIMISERS:
        return optimiser_commands(name, toolchain)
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
    compile_command, each = commands(name)
    command: list[Word] = [KCTS, "fuzz", "--compile", compile_command, "--each", each, *options]
    if not any(each.startswith("--replay") for each in options):
        known = jvm_tools.excuses if name in jvm_tools.OPTIMISERS else excuses
        command[2:2] = known(name, "fuzz-known-failures.txt")
    return OUTCOMES.get(subprocess.run(command, check=False).returncode, "NOT COMPARED")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    names = [*TARGETS, *jvm_tools.OPTIMISERS]
    parser.add_argument("--only", nargs="+", choices=names, default=CURRENT, metavar="NAME")
    arguments, options = parser.parse_known_args()
    outcomes = {name: fuzz(name, options) for name in arguments.only}
    print("", *(f"{name:22} {outcome}" for name, outcome in outcomes.items()), sep="\n")
    sys.exit(any(outcome != OUTCOMES[0] for outcome in outcomes.values()))


if __name__ == "__main__":
    main()
