// needs: core
package kcts.cases.compiler.lambdas

import kcts.*

// case: compiler/lambdas/without-parameters
// tests: COMPILER-19
// steps: later 1; later 1; returns 2
fun withoutParameters() = everyWay { withoutParametersBody() }

private suspend fun withoutParametersBody(): Int {
    val one: suspend () -> Int = { later(1) }
    return one() + one()
}

// case: compiler/lambdas/with-three-parameters
// tests: COMPILER-19
// steps: later 0; returns "1 5000000000 c"
fun withThreeParameters() = everyWay { withThreeParametersBody() }

private suspend fun withThreeParametersBody(): String {
    val show: suspend (Int, Long, String) -> String = { a, b, c -> later(0); "$a $b $c" }
    return show(1, 5000000000L, "c")
}

// case: compiler/lambdas/with-unused-parameters
// tests: COMPILER-19
// steps: later 0; returns "b"
fun withUnusedParameters() = everyWay { withUnusedParametersBody() }

private suspend fun withUnusedParametersBody(): String {
    val middle: suspend (Long, String, Int) -> String = { _, b, _ -> later(0); b }
    return middle(1L, "b", 3)
}

// case: compiler/lambdas/with-a-receiver
// tests: COMPILER-19 extensions
// steps: later 0; returns "a1"
fun withAReceiver() = everyWay { withAReceiverBody() }

private suspend fun withAReceiverBody(): String {
    val show: suspend String.(Int) -> String = { later(0); this + it }
    return "a".show(1)
}

// case: compiler/lambdas/receiver-passed-as-a-parameter
// tests: COMPILER-19 extensions
// steps: later 1; returns 5000000001
fun receiverPassedAsAParameter() = everyWay { receiverPassedAsAParameterBody() }

private suspend fun receiverPassedAsAParameterBody(): Long {
    val add: suspend Long.(Int) -> Long = { later(it) + this }
    val plain: suspend (Long, Int) -> Long = add
    return plain(5000000000L, 1)
}

// case: compiler/lambdas/with-23-parameters
// tests: COMPILER-19
// steps: later 0; returns "1 22 23"
fun with23Parameters() = everyWay { with23ParametersBody() }

private suspend fun with23ParametersBody(): String {
    val show: suspend (
        Int, Int, Int, Int, Int, Int, Int, Int, Int, Int, Int, Int,
        Int, Int, Int, Int, Int, Int, Int, Int, Int, Int, Int,
    ) -> String = { a, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, y, z -> later(0); "$a $y $z" }
    return show(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23)
}

// case: compiler/lambdas/called-where-it-is-written
// tests: COMPILER-19
// steps: later 1; returns 2
fun calledWhereItIsWritten() = everyWay { calledWhereItIsWrittenBody() }

private suspend fun calledWhereItIsWrittenBody(): Int = (suspend { later(1) })() + 1

// case: compiler/lambdas/returns-a-suspend-lambda
// tests: COMPILER-19
// steps: later 1; later 2; returns 12
fun returnsASuspendLambda() = everyWay { returnsASuspendLambdaBody() }

private suspend fun returnsASuspendLambdaBody(): Int {
    val outer: suspend (Int) -> suspend (Int) -> Int = { a ->
        val tens = later(a) * 10
        val inner: suspend (Int) -> Int = { b -> tens + later(b) }
        inner
    }
    return outer(1)(2)
}

// case: compiler/lambdas/calls-itself
// tests: MACHINE-5
// steps: later 2; later 1; returns "12"
fun callsItself() = everyWay { callsItselfBody() }

private suspend fun callsItselfBody(): String {
    var count: suspend (Int) -> String = { "" }
    count = { n -> if (n == 0) "" else count(later(n) - 1) + n }
    return count(2)
}

private class Button(val onClick: suspend (Int) -> Int)

// case: compiler/lambdas/held-in-a-property
// tests: COMPILER-19
// steps: later 1; returns 2
fun heldInAProperty() = everyWay { heldInAPropertyBody() }

private suspend fun heldInAPropertyBody(): Int = Button { later(it) }.onClick(1) + 1

private class Increment : suspend (Int) -> Int {
    override suspend fun invoke(n: Int): Int = later(n) + 1
}

// case: compiler/lambdas/class-implements-the-function-type
// tests: COMPILER-19
// steps: later 1; later 2; returns 3
fun classImplementsTheFunctionType() = everyWay { classImplementsTheFunctionTypeBody() }

private suspend fun classImplementsTheFunctionTypeBody(): Int {
    val increment: suspend (Int) -> Int = Increment()
    return increment(increment(1))
}
