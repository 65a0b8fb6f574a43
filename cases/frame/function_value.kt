// needs: core invoke
package kcts.cases.frame.function_value

import kcts.*
import kcts.cases.frame.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private suspend fun none(): Int = 0

private suspend fun one(a: String): Int {
    log("argument", a)
    return 1
}

private suspend fun two(a: String, b: String): Int = one(a) + one(b)

private suspend fun three(a: String, b: String, c: String): Int = two(a, b) + one(c)

private fun callEachArity(
    f0: suspend () -> Int,
    f1: suspend (String) -> Int,
    f2: suspend (String, String) -> Int,
    f3: suspend (String, String, String) -> Int,
) = start {
    logResult("call") { f0() }
    logResult("call") { f1("a") }
    logResult("call") { f2("a", "b") }
    logResult("call") { f3("a", "b", "c") }
}

// case: frame/function-value/lambda-of-each-arity
fun lambdas() = callEachArity({ none() }, { a -> one(a) }, { a, b -> two(a, b) }, { a, b, c -> three(a, b, c) })

// case: frame/function-value/reference-of-each-arity
fun references() = callEachArity(::none, ::one, ::two, ::three)

// case: frame/function-value/lambda-suspends
fun lambdaSuspends() {
    val function: suspend (String, String, String) -> String = { _, _, c ->
        suspendCoroutineUninterceptedOrReturn<Any?> { park(it) }
        c
    }
    start {
        logResult("call") { function("a", "b", "c") }
        "done"
    }
    unpark().resume(0)
}
