// needs: core
package kcts.cases.compiler.tailrec

import kcts.*

private tailrec suspend fun sum(n: Int, total: Int): Int = if (n == 0) total else sum(n - 1, total + later(n))

// case: compiler/tailrec/argument-suspends
// tests: COMPILER-24 tailrec
// steps: later 2; later 1; returns 3
fun argumentSuspends() = everyWay { sum(2, 0) }

private tailrec suspend fun swap(n: Int, a: String, b: String): String =
    if (n == 0) a + b else swap(n - 1, b, later(a))

// case: compiler/tailrec/parameters-change-together
// tests: COMPILER-24 tailrec
// steps: later "a"; returns "ba"
fun parametersChangeTogether() = everyWay { swap(1, "a", "b") }

private tailrec suspend fun countDown(n: Int) {
    if (n == 0) return
    later(n)
    countDown(n - 1)
}

// case: compiler/tailrec/of-type-unit
// tests: COMPILER-24 tailrec
// steps: later 2; later 1; returns unit
fun ofTypeUnit() = everyWay { countDown(2) }

private tailrec suspend fun retry(n: Int, mark: Int = note(n * 10)): Int =
    if (later(n) == 0) mark else retry(n - 1)

// case: compiler/tailrec/default-is-evaluated-for-each-call
// tests: COMPILER-24 default-arguments tailrec
// steps: later 1; note 0; later 0; returns 0
fun defaultIsEvaluatedForEachCall() = everyWay { retry(1, 5) }

private tailrec suspend fun String.padded(n: Int): String = if (n == 0) this else (this + later(n)).padded(n - 1)

// case: compiler/tailrec/receiver-changes
// tests: COMPILER-24 extensions tailrec
// steps: later 2; later 1; returns "a21"
fun receiverChanges() = everyWay { "a".padded(2) }

private tailrec suspend fun chain(n: Int, rest: () -> String): String =
    if (later(n) == 0) rest() else chain(n - 1) { "$n" + rest() }

// case: compiler/tailrec/lambda-captures-each-calls-parameter
// tests: COMPILER-24 tailrec
// steps: later 2; later 1; later 0; returns "12."
fun lambdaCapturesEachCallsParameter() = everyWay { chain(2) { "." } }

private tailrec suspend fun deep(n: Int): Int {
    if (n == 50000) later(n)
    return if (n == 0) 0 else deep(n - 1)
}

// case: compiler/tailrec/uses-no-stack
// tests: COMPILER-25 tailrec
// steps: later 50000; returns 0
fun usesNoStack() = everyWay { deep(100000) }
