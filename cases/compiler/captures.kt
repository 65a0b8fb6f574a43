// needs: core
package kcts.cases.compiler.captures

import kcts.*

// case: compiler/captures/lambda-sees-a-write-after-the-resume
// tests: COMPILER-18
// steps: later 2; returns 2
fun lambdaSeesAWriteAfterTheResume() = everyWay { lambdaSeesAWriteAfterTheResumeBody() }

private suspend fun lambdaSeesAWriteAfterTheResumeBody(): Int {
    var x = 1
    val read = { x }
    x = later(2)
    return read()
}

// case: compiler/captures/write-by-a-lambda-after-the-resume
// tests: COMPILER-18
// steps: later 0; returns 2
fun writeByALambdaAfterTheResume() = everyWay { writeByALambdaAfterTheResumeBody() }

private suspend fun writeByALambdaAfterTheResumeBody(): Int {
    var x = 1
    val increase = { x += 1 }
    later(0)
    increase()
    return x
}

// case: compiler/captures/write-by-a-suspend-lambda
// tests: COMPILER-18
// steps: later 5000000000; returns 5000000000
fun writeByASuspendLambda() = everyWay { writeByASuspendLambdaBody() }

private suspend fun writeByASuspendLambdaBody(): Long {
    var x = 1L
    val change: suspend () -> Unit = { x = later(5000000000L) }
    change()
    return x
}

// case: compiler/captures/suspend-lambda-sees-a-later-write
// tests: COMPILER-18
// steps: later 0; returns "new"
fun suspendLambdaSeesALaterWrite() = everyWay {
    var text = "old"
    val read: suspend () -> String = { later(0); text }
    text = "new"
    read()
}

// case: compiler/captures/each-iteration-has-its-own-val
// tests: COMPILER-18
// steps: later 1; later 2; returns "1 2"
fun eachIterationHasItsOwnVal() = everyWay { eachIterationHasItsOwnValBody() }

private suspend fun eachIterationHasItsOwnValBody(): String {
    var first = { 0 }
    var second = { 0 }
    for (i in 1..2) {
        val x = later(i)
        if (i == 1) first = { x } else second = { x }
    }
    return "${first()} ${second()}"
}

// case: compiler/captures/each-iteration-has-its-own-var
// tests: COMPILER-18
// steps: later 1; later 2; returns "11 12"
fun eachIterationHasItsOwnVar() = everyWay { eachIterationHasItsOwnVarBody() }

private suspend fun eachIterationHasItsOwnVarBody(): String {
    var first = { 0 }
    var second = { 0 }
    for (i in 1..2) {
        var x = 10
        if (i == 1) first = { x } else second = { x }
        x += later(i)
    }
    return "${first()} ${second()}"
}

// case: compiler/captures/through-two-suspend-lambdas
// tests: COMPILER-18
// steps: later 1; later 2; returns 3
fun throughTwoSuspendLambdas() = everyWay { throughTwoSuspendLambdasBody() }

private suspend fun throughTwoSuspendLambdasBody(): Int {
    var sum = 0
    val outer: suspend () -> Unit = {
        val first = later(1)
        val inner: suspend () -> Unit = { sum = first + later(2) }
        inner()
    }
    outer()
    return sum
}

private fun counter(): suspend () -> Int {
    var count = 0
    return { later(++count) }
}

// case: compiler/captures/outlives-the-function
// tests: COMPILER-18
// steps: later 1; later 2; later 1; returns 1
fun outlivesTheFunction() = everyWay { outlivesTheFunctionBody() }

private suspend fun outlivesTheFunctionBody(): Int {
    val count = counter()
    count()
    count()
    return counter()()
}

private class Tally(var n: Int) {
    fun adder(): suspend (Int) -> Unit = { n += later(it) }
}

// case: compiler/captures/this
// tests: COMPILER-18
// steps: later 2; returns 3
fun thisCase() = everyWay { thisBody() }

private suspend fun thisBody(): Int {
    val tally = Tally(1)
    tally.adder()(2)
    return tally.n
}

// case: compiler/captures/by-a-local-function
// tests: COMPILER-18 local-functions
// steps: later 1; later 2; returns 3
fun byALocalFunction() = everyWay { byALocalFunctionBody() }

private suspend fun byALocalFunctionBody(): Int {
    var sum = 0
    suspend fun add(n: Int) {
        sum += later(n)
    }
    add(1)
    add(2)
    return sum
}

// case: compiler/captures/by-an-object
// tests: COMPILER-18 local-classes
// steps: later 2; returns 3
fun byAnObject() = everyWay { byAnObjectBody() }

private suspend fun byAnObjectBody(): Int {
    var x = 1
    val adder = object {
        suspend fun add(n: Int) {
            x += later(n)
        }
    }
    adder.add(2)
    return x
}
