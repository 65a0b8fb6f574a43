// needs: core
package kcts.cases.compiler.tail_calls

import kcts.*

private suspend fun forward(n: Int): Int = later(n)

private suspend fun forwardAgain(n: Int): Int = forward(n + 1)

// case: compiler/tail-calls/chain
// tests: COMPILER-23
// steps: later 2; returns 12
fun chain() = everyWay { forwardAgain(1) + 10 }

private suspend fun pick(n: Int): String = when (n) {
    0 -> "none"
    1 -> later("one")
    else -> later("many")
}

// case: compiler/tail-calls/in-some-branches
// tests: COMPILER-23
// steps: later "one"; later "many"; returns "none one many"
fun inSomeBranches() = everyWay {
    val none = pick(0)
    val one = pick(1)
    val many = pick(2)
    "$none $one $many"
}

private suspend fun orLater(n: Int?): Int = n ?: later(2)

// case: compiler/tail-calls/after-elvis
// tests: COMPILER-23
// steps: later 2; returns 12
fun afterElvis() = everyWay { orLater(10) + orLater(null) }

private suspend fun widened(): Long = later(1).toLong()

// case: compiler/tail-calls/conversion-follows
// tests: COMPILER-23
// steps: later 1; returns 5000000001
fun conversionFollows() = everyWay { widened() + 5000000000L }

private suspend fun checked(): String = later<Any>(1) as String

// case: compiler/tail-calls/cast-follows
// tests: COMPILER-23
// steps: later 1; returns "refused"
fun castFollows() = everyWay {
    try {
        checked()
        "accepted"
    } catch (e: ClassCastException) {
        "refused"
    }
}

private suspend fun present(): String = later<String?>(null)!!

// case: compiler/tail-calls/null-check-follows
// tests: COMPILER-23
// steps: later null; returns "refused"
fun nullCheckFollows() = everyWay {
    try {
        present()
        "accepted"
    } catch (e: NullPointerException) {
        "refused"
    }
}

private suspend fun guarded(): Int {
    try {
        return later(1)
    } catch (e: Throwable) {
        return -1
    }
}

// case: compiler/tail-calls/inside-a-try-is-none
// tests: COMPILER-23
// steps: later 1; returns 1
// failing at 1: returns -1
fun insideATryIsNone() = everyWay { guarded() }

private suspend fun <T> same(value: T): T {
    later("ignored")
    return value
}

// case: compiler/tail-calls/parameter-is-returned-instead
// tests: COMPILER-23
// steps: later "ignored"; returns 1
fun parameterIsReturnedInstead() = everyWay { same(1) }

private suspend fun <T> T.announced(): T = also { later("ignored") }

// case: compiler/tail-calls/last-in-also-is-none
// tests: COMPILER-23 extensions inline
// steps: later "ignored"; returns 1
fun lastInAlsoIsNone() = everyWay { 1.announced() }

private suspend fun isEven(n: Int): Boolean = if (n == 0) later(true) else isOdd(n - 1)

private suspend fun isOdd(n: Int): Boolean = if (n == 0) later(false) else isEven(n - 1)

// case: compiler/tail-calls/mutual
// tests: COMPILER-23
// steps: later false; returns false
fun mutual() = everyWay { isEven(3) }

private suspend fun sumDown(n: Int): Int = if (n == 0) 0 else later(n) + sumDown(n - 1)

// case: compiler/tail-calls/recursion-with-an-operand-pending
// tests: MACHINE-4
// steps: later 3; later 2; later 1; returns 6
fun recursionWithAnOperandPending() = everyWay { sumDown(3) }

private suspend fun descend(n: Int): Int {
    if (n == 0) return 0
    later(n)
    return descend(n - 1)
}

// case: compiler/tail-calls/recursive-after-a-resume
// tests: MACHINE-4
// steps: later 2; later 1; returns 0
fun recursiveAfterAResume() = everyWay { descend(2) }
