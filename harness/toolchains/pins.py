"""Every version of Kotlin and of its tools that the suite fetches."""

from typing import NamedTuple


class Release(NamedTuple):
    kotlin: str
    kotlinx: str


CURRENT = Release(kotlin="2.5.0", kotlinx="1.11.0")

# Each is installed in build/toolchains/NAME. A compiler cannot read libraries that are much newer
# than itself, so the old Kotlin gets the kotlinx.coroutines of its time.
TOOLCHAINS = {
    "current": CURRENT,
    "old-kotlin": Release(kotlin="1.8.22", kotlinx="1.7.3"),
    "old-kotlinx": Release(kotlin=CURRENT.kotlin, kotlinx="1.8.0"),
    "previous-kotlinx": Release(kotlin=CURRENT.kotlin, kotlinx="1.10.1"),
    # The newest release whose standard library for Wasm could be fetched.
    "wasm": Release(kotlin="2.4.21", kotlinx=CURRENT.kotlinx),
    "native": CURRENT,
}

# The JVM kit links against this release of kotlinx.coroutines and all later ones.
KIT_OLDEST = TOOLCHAINS["old-kotlin"].kotlinx

# The kit is compiled against this one, and so has its inline functions. Code that is compiled
# against 1.11 calls `runBlocking` and `cancel()` by names that no earlier release has.
KIT_COMPILED_FOR = "1.10.2"

# The tools of the matrix.
DECOROUTINATOR = "2.5.7"
INTELLIJ_FORK = "1.10.2-intellij-1"
PROGUARD = "7.10.0"
R8 = "9.5.29"

# What the current kotlinx.coroutines depends on for JS, Wasm and Native.
ATOMICFU = "0.32.1"

# The major version of Node. Older ones lack the garbage-collected Wasm that Kotlin emits.
NODE = 24

# The major version of LLVM that Kotlin/Native's bitcode is for.
LLVM = 21

# The Java Microbenchmark Harness, for the JVM's side of `make bench`.
JMH = "1.37"

# What measures the lines that the twins run, for `make reach`.
JACOCO = "0.8.14"

# What reads and changes bytecode, for `make jvm-kit` and `make mutants-kotlinx`.
ASM = "9.9"

# The JSON of the driver on real Kotlin.
GSON = "2.13.2"
