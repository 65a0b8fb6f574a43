// needs: core
package kcts.cases.compiler.inlined_lambdas

import kcts.*

private inline fun <T> once(action: () -> T): T = action()

private inline fun twice(action: (Int) -> Int): Int = action(1) * 10 + action(2)

// case: compiler/inlined-lambdas/suspends
// tests: COMPILER-26 inline
// steps: later 1; returns 2
fun suspendsCase() = everyWay { suspendsBody() }

private suspend fun suspendsBody(): Int = once { later(1) } + 1

// case: compiler/inlined-lambdas/called-twice-with-an-operand-pending
// tests: COMPILER-26 inline
// steps: later 1; later 2; returns 12
fun calledTwiceWithAnOperandPending() = everyWay { calledTwiceWithAnOperandPendingBody() }

private suspend fun calledTwiceWithAnOperandPendingBody(): Int = twice { later(it) }

// case: compiler/inlined-lambdas/nested
// tests: COMPILER-26 inline
// steps: later 11; later 12; later 21; later 22; returns 1452
fun nested() = everyWay { twice { a -> twice { b -> later(a * 10 + b) } } }

// case: compiler/inlined-lambdas/callers-operand-is-pending
// tests: COMPILER-26 inline
// steps: note 10; later 1; returns 9
fun callersOperandIsPending() = everyWay { callersOperandIsPendingBody() }

private suspend fun callersOperandIsPendingBody(): Int = note(10) - once { later(1) }

private inline fun framed(action: () -> Int): String {
    val left = note("<")
    val middle = action()
    return left + middle + note(">")
}

// case: compiler/inlined-lambdas/locals-of-the-inline-function-survive
// tests: COMPILER-26 inline
// steps: note "<"; later 1; note ">"; returns "<1>"
fun localsOfTheInlineFunctionSurvive() = everyWay { localsOfTheInlineFunctionSurviveBody() }

private suspend fun localsOfTheInlineFunctionSurviveBody(): String = framed { later(1) }

private inline fun upTo(last: Int, action: (Int) -> Unit) {
    for (i in 1..last) action(i)
}

// case: compiler/inlined-lambdas/called-in-a-loop-and-writes-a-local
// tests: COMPILER-26 inline
// steps: later 2; later 1; later 2; returns 3
fun calledInALoopAndWritesALocal() = everyWay { calledInALoopAndWritesALocalBody() }

private suspend fun calledInALoopAndWritesALocalBody(): Int {
    var sum = 0
    upTo(later(2)) { sum += later(it) }
    return sum
}

private inline fun orElse(fallback: Int, action: () -> Int): Int = try { action() } catch (e: Throwable) { fallback }

// case: compiler/inlined-lambdas/inside-the-inline-functions-catch
// tests: COMPILER-26 inline
// steps: later 1; later 2; returns 3
// failing at 1: later 2; returns 9
fun insideTheInlineFunctionsCatch() = everyWay { insideTheInlineFunctionsCatchBody() }

private suspend fun insideTheInlineFunctionsCatchBody(): Int = orElse(7) { later(1) } + later(2)

private inline fun <T> guarded(action: () -> T): T {
    try {
        return action()
    } finally {
        note("finally")
    }
}

// case: compiler/inlined-lambdas/inside-the-inline-functions-finally
// tests: COMPILER-26 inline
// steps: later 1; note "finally"; later 2; returns 3
// failing at 1: note "finally"; throws boom
fun insideTheInlineFunctionsFinally() = everyWay { insideTheInlineFunctionsFinallyBody() }

private suspend fun insideTheInlineFunctionsFinallyBody(): Int = guarded { later(1) } + later(2)

private inline fun either(first: Boolean, a: () -> Int, b: () -> Int): Int = if (first) a() else b()

// case: compiler/inlined-lambdas/one-of-two
// tests: COMPILER-26 inline
// steps: later false; later 2; returns 2
fun oneOfTwo() = everyWay { oneOfTwoBody() }

private suspend fun oneOfTwoBody(): Int = either(later(false), { later(1) }, { later(2) })

private inline fun passedOn(action: (Int) -> Int): Int = twice(action) + 100

// case: compiler/inlined-lambdas/passed-to-another-inline-function
// tests: COMPILER-26 inline
// steps: later 1; later 2; returns 112
fun passedToAnotherInlineFunction() = everyWay { passedToAnotherInlineFunctionBody() }

private suspend fun passedToAnotherInlineFunctionBody(): Int = passedOn { later(it) }

private suspend fun increment(n: Int): Int = later(n) + 1

// case: compiler/inlined-lambdas/scope-functions
// tests: COMPILER-26 inline
// steps: later 1; later 2; later 3; returns 2
fun scopeFunctions() = everyWay { scopeFunctionsBody() }

private suspend fun scopeFunctionsBody(): Int = later(1).let { later(it + 1) }.also { later(it + 1) }

// case: compiler/inlined-lambdas/safe-let
// tests: COMPILER-26 inline
// steps: later "a"; later "ab"; returns "ab"
fun safeLet() = everyWay { safeLetBody() }

private suspend fun safeLetBody(): String = later<String?>("a")?.let { later(it + "b") } ?: "none"

// case: compiler/inlined-lambdas/receiver-survives
// tests: COMPILER-26 inline
// steps: later 1; later 2; returns "12"
fun receiverSurvives() = everyWay { receiverSurvivesBody() }

private suspend fun receiverSurvivesBody(): String {
    return StringBuilder().apply { append(later(1)); append(later(2)) }.toString()
}

// case: compiler/inlined-lambdas/repeat
// tests: COMPILER-26 inline
// steps: later 0; later 1; returns "done"
fun repeatCase() = everyWay { repeatBody() }

private suspend fun repeatBody(): String {
    repeat(2) { later(it) }
    return "done"
}

// case: compiler/inlined-lambdas/map
// tests: COMPILER-26 collections inline
// steps: later 1; later 2; returns "[2, 4]"
fun mapCase() = everyWay { mapBody() }

private suspend fun mapBody(): String = listOf(1, 2).map { later(it) * 2 }.toString()

// case: compiler/inlined-lambdas/fold
// tests: COMPILER-26 collections inline
// steps: later 1; later 2; returns 12
fun foldCase() = everyWay { foldBody() }

private suspend fun foldBody(): Int = listOf(1, 2).fold(0) { digits, each -> digits * 10 + later(each) }

// case: compiler/inlined-lambdas/returns-from-the-caller
// tests: COMPILER-27 inline
// steps: later 1; returns 1
fun returnsFromTheCaller() = everyWay { returnsFromTheCallerBody() }

private suspend fun returnsFromTheCallerBody(): Int {
    once { if (later(1) == 1) return 1 }
    return 2
}

// case: compiler/inlined-lambdas/returns-a-suspend-call-with-an-operand-pending
// tests: COMPILER-27 inline
// steps: later 1; later 7; returns 7
fun returnsASuspendCallWithAnOperandPending() = everyWay { returnsASuspendCallWithAnOperandPendingBody() }

private suspend fun returnsASuspendCallWithAnOperandPendingBody(): Int {
    return twice { if (it == 2) return later(7) else later(it) }
}

// case: compiler/inlined-lambdas/returns-by-its-label
// tests: COMPILER-27 inline labels
// steps: later 1; later 2; note 2; returns "done"
fun returnsByItsLabel() = everyWay { returnsByItsLabelBody() }

private suspend fun returnsByItsLabelBody(): String {
    upTo(2) {
        if (later(it) == 1) return@upTo
        note(it)
    }
    return "done"
}

// case: compiler/inlined-lambdas/returns-to-an-outer-lambda
// tests: COMPILER-27 inline labels
// steps: later 1; returns 11
fun returnsToAnOuterLambda() = everyWay { returnsToAnOuterLambdaBody() }

private suspend fun returnsToAnOuterLambdaBody(): Int {
    val x = once outer@{
        upTo(2) { if (later(it) == 1) return@outer 1 }
        2
    }
    return x + 10
}

// case: compiler/inlined-lambdas/returns-through-the-inline-functions-finally
// tests: COMPILER-27 inline
// steps: later 1; note "finally"; returns 1
// failing at 1: note "finally"; throws boom
fun returnsThroughTheInlineFunctionsFinally() = everyWay { returnsThroughTheInlineFunctionsFinallyBody() }

private suspend fun returnsThroughTheInlineFunctionsFinallyBody(): Int {
    guarded { if (later(1) == 1) return 1 }
    return 2
}

// case: compiler/inlined-lambdas/returns-through-three-finally-blocks
// tests: COMPILER-27 inline
// steps: later "inner"; note "finally"; later "outer"; returns 1
// failing at 1: note "finally"; later "outer"; throws boom
fun returnsThroughThreeFinallyBlocks() = everyWay { returnsThroughThreeFinallyBlocksBody() }

private suspend fun returnsThroughThreeFinallyBlocksBody(): Int {
    try {
        guarded {
            try {
                return 1
            } finally {
                later("inner")
            }
        }
    } finally {
        later("outer")
    }
}
