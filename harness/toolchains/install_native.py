"""Install Kotlin/Native in a folder: the script kotlinc, and in lib/ the libraries that it links.

The compiler would download an LLVM and a sysroot of its own. This one is told to use conda-forge's
LLVM, and the system's gcc and C library.
"""

import argparse
import shlex
import shutil
import subprocess
from pathlib import Path

from harness.toolchains import conda, maven
from harness.toolchains.install_jvm import write_script
from harness.toolchains.pins import ATOMICFU, LLVM

KOTLINC = """\
#!/bin/sh
# Compiles for Linux against the libraries in lib/.
here=$(cd "$(dirname "$0")" && pwd -P)
for library in "$here"/lib/*.klib; do set -- -library "$library" "$@"; done
export KONAN_DATA_DIR="$here/data"
exec "$here/compiler/bin/konanc" -J-XX:+UseSerialGC {properties} "$@"
"""


def folder_of(name: str) -> str:
    """Where gcc finds this file, from the root."""
    found = subprocess.check_output(["gcc", f"-print-file-name={name}"], text=True)
    return str(Path(found.strip()).parent.resolve().relative_to("/"))


def properties(llvm: Path) -> str:
    values = {
        "dependencies": "",
        "llvmHome": llvm,
        "linker": llvm / "bin/ld.lld",
        "libffiDir": "/usr",
        "gccToolchain": "/usr",
        "targetToolchain": "/usr",
        "targetSysRoot": "/",
        "libGcc": folder_of("crtbegin.o"),
        "crtFilesLocation": folder_of("crt1.o"),
        "abiSpecificLibraries": folder_of("libc.so"),
    }
    pairs = ["airplaneMode=true", *(f"{key}.linux_x64={value}" for key, value in values.items())]
    return f"-Xoverride-konan-properties={';'.join(pairs)}"


def install(folder: Path, kotlin: str, kotlinx: str) -> None:
    compiler, llvm = folder / "compiler", folder.resolve() / "llvm"
    archive = f"org.jetbrains.kotlin:kotlin-native-prebuilt:{kotlin}:tar.gz:linux-x86_64"
    maven.fetch([archive], compiler)
    (tarball,) = compiler.iterdir()
    subprocess.run(["tar", "-xf", tarball, "--strip-components=1", "-C", compiler], check=True)
    tarball.unlink()
    libraries = [
        f"kotlinx-coroutines-core-linuxx64:{kotlinx}:klib",
        f"atomicfu-linuxx64:{ATOMICFU}:klib",
        f"atomicfu-linuxx64:{ATOMICFU}:klib:cinterop-interop",
    ]
    maven.fetch([f"org.jetbrains.kotlinx:{name}" for name in libraries], folder / "lib")
    shutil.rmtree(llvm, ignore_errors=True)
    conda.fetch([f"clang-{LLVM}", f"lld={LLVM}"], llvm)
    for name in ("clang", "clang++"):
        (llvm / "bin" / name).symlink_to(f"{name}-{LLVM}")
    write_script(folder / "kotlinc", KOTLINC.format(properties=shlex.quote(properties(llvm))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("kotlin", help="the version of Kotlin")
    parser.add_argument("kotlinx", help="the version of kotlinx.coroutines")
    arguments = parser.parse_args()
    install(arguments.folder, arguments.kotlin, arguments.kotlinx)


if __name__ == "__main__":
    main()
