// needs: core
// This case has a file to itself, so that a program can do without it: it crashes Kotlin/JS for ES2015.
package kcts.cases.compiler.suspend_iterator

import kcts.*

private class Lazily {
    suspend operator fun iterator(): Iterator<Int> = (1..later(2)).iterator()
}

// case: compiler/suspend-operators/iterator
// tests: COMPILER-9 operators
// steps: later 2; note 1; note 2; returns "done"
fun iteratorCase() = everyWay { iteratorBody() }

private suspend fun iteratorBody(): String {
    for (each in Lazily()) note(each)
    return "done"
}
