"""Install Kotlin/JVM in a folder: the script kotlinc, and in lib/ the jars that it compiles for."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from harness.toolchains import maven

# A compiler call is short, so the JVM is tuned for start-up: no optimising JIT, the simplest
# collector, and the compiler's classes mapped from an archive. A stale archive is ignored.
LAUNCHER = """\
#!/bin/sh
# Runs a main class of the Kotlin compiler.
here=$(cd "$(dirname "$0")" && pwd -P)
exec java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms512m -Xmx3g -Xss8m -Xlog:disable \\
    "-XX:${KCTS_ARCHIVE_OPTION:-SharedArchiveFile}=$here/compiler.jsa" \\
    -cp "$here/compiler/*" "$@"
"""
KOTLINC = """\
#!/bin/sh
# Compiles for the JVM against the jars in lib/, not those that the compiler itself runs on.
here=$(dirname "$0")
exec "$here/launch" org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -no-stdlib -no-reflect \\
    -classpath "$here/lib/kotlin-stdlib.jar:$here/lib/kotlinx-coroutines-core-jvm.jar" "$@"
"""

# The archive holds the classes that compiling this loads.
SAMPLE = """\
import kotlin.coroutines.*
import kotlinx.coroutines.*

class Sink<T>(override val context: CoroutineContext) : Continuation<T> {
    override fun resumeWith(result: Result<T>) = println("got ${result.getOrNull()}")
}

fun main(arguments: Array<String>) = runBlocking {
    for (n in sequence { yield(arguments.size) }) when (n) {
        0 -> ::yield.startCoroutine(Sink(object : AbstractCoroutineContextElement(Job) {}))
        else -> try { launch { suspendCoroutine<Int> { it.resume(n) } } } finally { delay(1) }
    }
}
"""


def write_script(path: Path, text: str) -> None:
    path.write_text(text)
    path.chmod(0o755)


def install(folder: Path, kotlin: str, kotlinx: str) -> None:
    compiler = [f"org.jetbrains.kotlin:kotlin-compiler:{kotlin}:jar"]
    libraries = [f"org.jetbrains.kotlin:kotlin-stdlib:{kotlin}:jar", maven.kotlinx(kotlinx)]
    maven.fetch(compiler, folder / "compiler", with_dependencies=True)
    maven.fetch(libraries, folder / "lib")
    write_script(folder / "launch", LAUNCHER)
    write_script(folder / "kotlinc", KOTLINC)
    (folder / "compiler.jsa").unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        sample = Path(scratch, "sample.kt")
        sample.write_text(SAMPLE)
        archiving = ["env", "KCTS_ARCHIVE_OPTION=ArchiveClassesAtExit", str(folder / "kotlinc")]
        subprocess.run([*archiving, "-nowarn", str(sample), "-d", f"{sample}.jar"], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("kotlin", help="the version of Kotlin")
    parser.add_argument("kotlinx", help="the version of kotlinx.coroutines")
    arguments = parser.parse_args()
    install(arguments.folder, arguments.kotlin, arguments.kotlinx)


if __name__ == "__main__":
    main()
