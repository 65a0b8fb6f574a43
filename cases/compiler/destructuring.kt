// needs: core
package kcts.cases.compiler.destructuring

import kcts.*

private data class Two(val a: Int, val b: String)

private class Slow(val n: Int) {
    suspend operator fun component1(): Int = later(n)

    suspend operator fun component2(): Int = later(n + 1)

    suspend operator fun component3(): Int = later(n + 2)
}

// case: compiler/destructuring/of-a-suspend-call
// tests: COMPILER-6 data-classes destructuring
// steps: later Two(a=1, b=x); returns "1x"
fun ofASuspendCall() = everyWay { ofASuspendCallBody() }

private suspend fun ofASuspendCallBody(): String {
    val (a, b) = later(Two(1, "x"))
    return "$a$b"
}

// case: compiler/destructuring/parts-survive
// tests: COMPILER-6 data-classes destructuring
// steps: later 0; returns "1x"
fun partsSurvive() = everyWay { partsSurviveBody() }

private suspend fun partsSurviveBody(): String {
    val (a, b) = Two(1, "x")
    later(0)
    return "$a$b"
}

// case: compiler/destructuring/components-suspend
// tests: COMPILER-6 destructuring operators
// steps: note 1; later 1; later 2; later 3; returns "123"
fun componentsSuspend() = everyWay { componentsSuspendBody() }

private suspend fun componentsSuspendBody(): String {
    val (a, b, c) = Slow(note(1))
    return "$a$b$c"
}

// case: compiler/destructuring/underscore-is-not-called
// tests: COMPILER-6 destructuring operators
// steps: later 1; later 3; returns "13"
fun underscoreIsNotCalled() = everyWay { underscoreIsNotCalledBody() }

private suspend fun underscoreIsNotCalledBody(): String {
    val (a, _, c) = Slow(1)
    return "$a$c"
}

// case: compiler/destructuring/unused-component-is-called
// tests: COMPILER-6 destructuring operators
// steps: later 1; later 2; returns 2
fun unusedComponentIsCalled() = everyWay { unusedComponentIsCalledBody() }

private suspend fun unusedComponentIsCalledBody(): Int {
    val (unused, b) = Slow(1)
    return b
}

// case: compiler/destructuring/in-a-for-loop
// tests: COMPILER-6 collections data-classes destructuring
// steps: later 1; later 2; returns "1x2y"
fun inAForLoop() = everyWay { inAForLoopBody() }

private suspend fun inAForLoopBody(): String {
    var text = ""
    for ((a, b) in listOf(Two(1, "x"), Two(2, "y"))) text += "${later(a)}$b"
    return text
}

// case: compiler/destructuring/of-a-suspend-lambdas-parameter
// tests: COMPILER-6 data-classes destructuring
// steps: later 1; returns "1x"
fun ofASuspendLambdasParameter() = everyWay { ofASuspendLambdasParameterBody() }

private suspend fun ofASuspendLambdasParameterBody(): String {
    val show: suspend (Two) -> String = { (a, b) -> "${later(a)}$b" }
    return show(Two(1, "x"))
}

// case: compiler/destructuring/components-of-a-parameter-suspend
// tests: COMPILER-6 destructuring operators
// steps: later 1; later 2; later 0; returns 12
fun componentsOfAParameterSuspend() = everyWay { componentsOfAParameterSuspendBody() }

private suspend fun componentsOfAParameterSuspendBody(): Int {
    val sum: suspend (Slow) -> Int = { (a, b) -> later(0) + a * 10 + b }
    return sum(Slow(1))
}

// case: compiler/destructuring/in-an-inlined-lambda
// tests: COMPILER-6 destructuring inline operators
// steps: later 1; later 2; returns 12
fun inAnInlinedLambda() = everyWay { inAnInlinedLambdaBody() }

private suspend fun inAnInlinedLambdaBody(): Int = Slow(1).let { (a, b) -> a * 10 + b }
