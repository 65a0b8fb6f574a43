// needs: core
package kcts.cases.compiler.inline_functions

import kcts.*

private suspend inline fun sumOfTwo(a: Int, b: Int): Int = later(a) + later(b)

// case: compiler/inline-functions/two-points-in-two-copies
// tests: COMPILER-28 inline
// steps: later 1; later 2; later 3; later 4; returns 37
fun twoPointsInTwoCopies() = everyWay { twoPointsInTwoCopiesBody() }

private suspend fun twoPointsInTwoCopiesBody(): Int = sumOfTwo(1, 2) * 10 + sumOfTwo(3, 4)

// case: compiler/inline-functions/arguments-are-evaluated-once-and-first
// tests: COMPILER-28 inline
// steps: note 1; later 2; later 1; later 2; returns 3
fun argumentsAreEvaluatedOnceAndFirst() = everyWay { sumOfTwo(note(1), later(2)) }

private suspend inline fun echo(n: Int, change: () -> Unit): Int {
    change()
    later(0)
    return n
}

// case: compiler/inline-functions/parameter-is-a-copy-of-the-variable
// tests: COMPILER-28 inline
// steps: later 0; returns 1
fun parameterIsACopyOfTheVariable() = everyWay { parameterIsACopyOfTheVariableBody() }

private suspend fun parameterIsACopyOfTheVariableBody(): Int {
    var x = 1
    return echo(x) { x = 2 }
}

private suspend inline fun firstAbove(limit: Int): Int {
    for (i in 1..3) if (later(i) > limit) return i
    return 0
}

// case: compiler/inline-functions/return-leaves-only-the-inline-function
// tests: COMPILER-28 inline
// steps: note 10; later 1; later 2; returns 12
fun returnLeavesOnlyTheInlineFunction() = everyWay { returnLeavesOnlyTheInlineFunctionBody() }

private suspend fun returnLeavesOnlyTheInlineFunctionBody(): Int = note(10) + firstAbove(1)

private suspend inline fun <T> holding(action: () -> T): T {
    later("acquire")
    try {
        return action()
    } finally {
        note("release")
    }
}

// case: compiler/inline-functions/finally-is-not-run-again-for-a-later-exception
// tests: MACHINE-9 inline
// steps: later "acquire"; note "release"; returns own
// failing at 1: returns boom
fun finallyIsNotRunAgainForALaterException() = everyWay { finallyIsNotRunAgainForALaterExceptionBody() }

private suspend fun finallyIsNotRunAgainForALaterExceptionBody(): Any? {
    return try {
        holding { null } ?: throw failure("own")
    } catch (e: Throwable) {
        e
    }
}

// case: compiler/inline-functions/finally-is-not-run-again-for-a-later-failure
// tests: MACHINE-9 inline
// steps: later "acquire"; later 1; note "release"; later 2; returns 3
// failing at 1, 3: returns -1
// failing at 2: note "release"; returns -1
fun finallyIsNotRunAgainForALaterFailure() = everyWay {
    try {
        holding { later(1) } + later(2)
    } catch (e: Throwable) {
        -1
    }
}

private suspend inline fun <T> closing(action: () -> T): T {
    try {
        return action()
    } finally {
        later("close")
    }
}

// case: compiler/inline-functions/finally-suspends-during-a-return-from-the-caller
// tests: COMPILER-27 inline
// steps: later 1; later "close"; returns 1
// failing at 1: later "close"; throws boom
fun finallySuspendsDuringAReturnFromTheCaller() = everyWay { finallySuspendsDuringAReturnFromTheCallerBody() }

private suspend fun finallySuspendsDuringAReturnFromTheCallerBody(): Int {
    closing { if (later(1) == 1) return 1 }
    return 2
}

// case: compiler/inline-functions/finally-is-not-covered-by-the-lambdas-catch
// tests: COMPILER-27 inline
// steps: later "close"; returns 1
fun finallyIsNotCoveredByTheLambdasCatch() = everyWay { finallyIsNotCoveredByTheLambdasCatchBody() }

private suspend fun finallyIsNotCoveredByTheLambdasCatchBody(): Int {
    closing {
        try {
            return 1
        } catch (e: Throwable) {
            note("unreached")
        }
    }
    return 2
}

private suspend inline fun callSuspend(action: suspend (Int) -> Int): Int = action(1) + action(2)

// case: compiler/inline-functions/suspend-lambda
// tests: COMPILER-28 inline
// steps: later 1; later 2; returns 6
fun suspendLambda() = everyWay { suspendLambdaBody() }

private suspend fun suspendLambdaBody(): Int = callSuspend { later(it) * 2 }

private suspend fun increment(n: Int): Int = later(n) + 1

// case: compiler/inline-functions/reference-as-the-lambda
// tests: COMPILER-28 inline references
// steps: later 1; later 2; returns 5
fun referenceAsTheLambda() = everyWay { referenceAsTheLambdaBody() }

private suspend fun referenceAsTheLambdaBody(): Int = callSuspend(::increment)

// case: compiler/inline-functions/function-value-as-the-lambda
// tests: COMPILER-28 inline
// steps: later 1; later 2; returns 6
fun functionValueAsTheLambda() = everyWay { functionValueAsTheLambdaBody() }

private suspend fun functionValueAsTheLambdaBody(): Int {
    val action: suspend (Int) -> Int = { later(it) * 2 }
    return callSuspend(action)
}

private suspend inline fun callKept(noinline action: suspend () -> Int): Int {
    val kept = action
    return kept() + action()
}

// case: compiler/inline-functions/noinline
// tests: COMPILER-28 inline
// steps: later 1; later 2; returns 3
fun noinlineCase() = everyWay { noinlineBody() }

private suspend fun noinlineBody(): Int {
    var n = 0
    return callKept { later(++n) }
}

private suspend inline fun callCross(crossinline action: suspend () -> Int): Int = action() * 10 + action()

// case: compiler/inline-functions/crossinline-called-in-place
// tests: COMPILER-28 inline
// steps: later 1; later 2; returns 12
fun crossinlineCalledInPlace() = everyWay { crossinlineCalledInPlaceBody() }

private suspend fun crossinlineCalledInPlaceBody(): Int {
    var n = 0
    return callCross { later(++n) }
}

private inline fun deferred(crossinline action: suspend (Int) -> Int): suspend () -> Int =
    { action(1) * 10 + action(2) }

// case: compiler/inline-functions/crossinline-in-a-suspend-lambda
// tests: COMPILER-28 inline
// steps: later 1; later 2; returns 12
fun crossinlineInASuspendLambda() = everyWay { crossinlineInASuspendLambdaBody() }

private suspend fun crossinlineInASuspendLambdaBody(): Int = deferred { later(it) }()

private inline fun deferredTwice(crossinline action: suspend (Int) -> Int): suspend () -> Int =
    deferred { action(it) + later(0) }

// case: compiler/inline-functions/crossinline-through-two-functions
// tests: COMPILER-28 inline
// steps: later 1; later 0; later 2; later 0; returns 12
fun crossinlineThroughTwoFunctions() = everyWay { crossinlineThroughTwoFunctionsBody() }

private suspend fun crossinlineThroughTwoFunctionsBody(): Int = deferredTwice { later(it) }()

private inline fun deferredPlain(crossinline action: (Int) -> Int): suspend () -> Int = { action(later(1)) + later(2) }

// case: compiler/inline-functions/plain-crossinline-in-a-suspend-lambda
// tests: COMPILER-28 inline
// steps: later 1; note 1; later 2; returns 12
fun plainCrossinlineInASuspendLambda() = everyWay { plainCrossinlineInASuspendLambdaBody() }

private suspend fun plainCrossinlineInASuspendLambdaBody(): Int = deferredPlain { note(it) * 10 }()

private interface Sink {
    suspend fun accept(n: Int): Int
}

private inline fun sinkOf(crossinline action: suspend (Int) -> Int): Sink = object : Sink {
    override suspend fun accept(n: Int): Int = action(n)
}

// case: compiler/inline-functions/crossinline-turns-a-tail-call-into-two-points
// tests: COMPILER-28 inheritance inline local-classes
// steps: later 1; later 2; returns 3
fun crossinlineTurnsATailCallIntoTwoPoints() = everyWay { crossinlineTurnsATailCallIntoTwoPointsBody() }

private suspend fun crossinlineTurnsATailCallIntoTwoPointsBody(): Int = sinkOf { later(it) + later(it + 1) }.accept(1)

private inline fun Sink.after(crossinline action: suspend (Int) -> Int): Sink = sinkOf { accept(action(it)) + 100 }

// case: compiler/inline-functions/crossinline-objects-in-a-chain
// tests: COMPILER-28 extensions inheritance inline local-classes
// steps: later 1; later 2; returns 120
fun crossinlineObjectsInAChain() = everyWay { crossinlineObjectsInAChainBody() }

private suspend fun crossinlineObjectsInAChainBody(): Int = sinkOf { later(it) * 10 }.after { later(it) + 1 }.accept(1)

private suspend inline fun <reified T> isLater(value: Any): Boolean = later(value) is T

// case: compiler/inline-functions/reified
// tests: COMPILER-28 inline reified
// steps: later "a"; later 1; returns "true false"
fun reifiedCase() = everyWay { reifiedBody() }

private suspend fun reifiedBody(): String {
    val first = isLater<String>("a")
    val second = isLater<String>(1)
    return "$first $second"
}

private suspend inline fun scaled(factor: Int = note(10), action: (Int) -> Int = { it + 1 }): Int =
    action(later(1)) * factor

// case: compiler/inline-functions/default-arguments
// tests: COMPILER-28 default-arguments inline
// steps: note 10; later 1; returns 20
fun defaultArguments() = everyWay { defaultArgumentsBody() }

private suspend fun defaultArgumentsBody(): Int = scaled()

private suspend inline fun nested(n: Int): Int = sumOfTwo(n, n + 1) + later(10)

// case: compiler/inline-functions/calls-another
// tests: COMPILER-28 inline
// steps: later 1; later 2; later 10; returns 13
fun callsAnother() = everyWay { nested(1) }

private class Meter(val base: Int) {
    suspend inline fun read(action: (Int) -> Int): Int = action(later(1)) + base
}

// case: compiler/inline-functions/member
// tests: COMPILER-28 inline
// steps: note 10; later 1; later 2; returns 12
fun member() = everyWay { memberBody() }

private suspend fun memberBody(): Int = Meter(note(10)).read { later(it + 1) }
