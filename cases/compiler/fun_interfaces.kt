// needs: core
package kcts.cases.compiler.fun_interfaces

import kcts.*

private fun interface Step {
    suspend fun take(n: Int): Int
}

private suspend fun twice(step: Step): Int = step.take(step.take(1))

private suspend fun increment(n: Int): Int = later(n) + 1

// case: compiler/fun-interfaces/from-a-lambda
// tests: COMPILER-21 fun-interfaces
// steps: later 1; later 2; returns 4
fun fromALambda() = everyWay { twice { later(it) * 2 } }

// case: compiler/fun-interfaces/from-a-lambda-that-captures
// tests: COMPILER-21 fun-interfaces
// steps: later 10; later 1; later 11; returns 21
fun fromALambdaThatCaptures() = everyWay { fromALambdaThatCapturesBody() }

private suspend fun fromALambdaThatCapturesBody(): Int {
    val base = later(10)
    return twice(Step { later(it) + base })
}

// case: compiler/fun-interfaces/from-a-reference
// tests: COMPILER-21 fun-interfaces references
// steps: later 1; later 2; returns 3
fun fromAReference() = everyWay { twice(::increment) }

// case: compiler/fun-interfaces/from-a-function-value
// tests: COMPILER-21 fun-interfaces
// steps: later 1; later 3; returns 9
fun fromAFunctionValue() = everyWay { fromAFunctionValueBody() }

private suspend fun fromAFunctionValueBody(): Int {
    val triple: suspend (Int) -> Int = { later(it) * 3 }
    return twice(triple)
}

private fun interface Mapper<T, R> {
    suspend fun convert(value: T): R
}

// case: compiler/fun-interfaces/generic
// tests: COMPILER-21 fun-interfaces
// steps: later 1; returns 5000000002
fun generic() = everyWay { genericBody() }

private suspend fun genericBody(): Long = Mapper<Int, Long> { later(it) + 5000000000L }.convert(1) + 1

private fun interface Reader {
    suspend fun read(): Int

    suspend fun readTwo(): Int = read() * 10 + read()
}

// case: compiler/fun-interfaces/with-a-default-member
// tests: COMPILER-21 fun-interfaces
// steps: later 1; later 2; returns 12
fun withADefaultMember() = everyWay { withADefaultMemberBody() }

private suspend fun withADefaultMemberBody(): Int {
    var n = 0
    return Reader { later(++n) }.readTwo()
}

private fun interface Decorator {
    suspend fun String.decorated(): String
}

// case: compiler/fun-interfaces/with-a-receiver
// tests: COMPILER-21 extensions fun-interfaces inline
// steps: later "<"; returns "<a"
fun withAReceiver() = everyWay { withAReceiverBody() }

private suspend fun withAReceiverBody(): String = with(Decorator { later("<") + this }) { "a".decorated() }
