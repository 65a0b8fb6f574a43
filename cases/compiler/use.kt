// needs: core
@file:OptIn(ExperimentalStdlibApi::class)

package kcts.cases.compiler.use

import kcts.*

private class Resource(val name: String) : AutoCloseable {
    override fun close() {
        note("close $name")
    }
}

// case: compiler/use/closes-after-the-last-resume
// tests: COMPILER-26 closeables inline
// steps: later 1; later "a"; note "close a"; later 2; returns "a2"
// failing at 1, 2: note "close a"; throws boom
fun closesAfterTheLastResume() = everyWay { Resource("a").use { later(1); later(it.name) } + later(2) }

// case: compiler/use/return-closes-two
// tests: COMPILER-27 closeables inline
// steps: later "b"; later 1; note "close b"; note "close a"; returns 1
// failing at 1: note "close a"; throws boom
// failing at 2: note "close b"; note "close a"; throws boom
fun returnClosesTwo() = everyWay { returnClosesTwoBody() }

private suspend fun returnClosesTwoBody(): Int {
    Resource("a").use { Resource(later("b")).use { return later(1) } }
}

private class Stuck : AutoCloseable {
    override fun close() {
        throw failure("stuck")
    }
}

// case: compiler/use/failure-of-close-yields-to-that-of-the-block
// tests: COMPILER-26 closeables inline
// steps: later 1; throws stuck
fun failureOfCloseYieldsToThatOfTheBlock() = everyWay { failureOfCloseYieldsToThatOfTheBlockBody() }

private suspend fun failureOfCloseYieldsToThatOfTheBlockBody(): Int = Stuck().use { later(1) }
