// needs: core
package kcts.cases.compiler.defaults

import kcts.*

private fun join(a: Int = note(7), b: Int = note(8), c: Int = note(9)): String = "$a$b$c"

// case: compiler/defaults/come-after-a-suspending-argument
// tests: COMPILER-2 default-arguments
// steps: later 1; note 8; note 9; returns "189"
fun comeAfterASuspendingArgument() = everyWay { comeAfterASuspendingArgumentBody() }

private suspend fun comeAfterASuspendingArgumentBody(): String = join(later(1))

// case: compiler/defaults/earlier-parameter-waits-for-a-named-one
// tests: COMPILER-2 default-arguments named-arguments
// steps: later 3; note 7; note 8; returns "783"
fun earlierParameterWaitsForANamedOne() = everyWay { earlierParameterWaitsForANamedOneBody() }

private suspend fun earlierParameterWaitsForANamedOneBody(): String = join(c = later(3))

// case: compiler/defaults/unused-ones-are-not-evaluated
// tests: COMPILER-2 default-arguments
// steps: later 1; later 2; note 3; returns "123"
fun unusedOnesAreNotEvaluated() = everyWay { unusedOnesAreNotEvaluatedBody() }

private suspend fun unusedOnesAreNotEvaluatedBody(): String = join(later(1), later(2), note(3))

private suspend fun scaled(n: Int, factor: Int = note(10)): Int = later(n) * factor

// case: compiler/defaults/not-evaluated-again-on-a-resume
// tests: COMPILER-2 default-arguments
// steps: note 10; later 2; returns 20
fun notEvaluatedAgainOnAResume() = everyWay { notEvaluatedAgainOnAResumeBody() }

private suspend fun notEvaluatedAgainOnAResumeBody(): Int = scaled(2)

// case: compiler/defaults/evaluated-for-each-call
// tests: COMPILER-2 default-arguments
// steps: note 10; later 1; later 2; note 10; later 3; returns 46
fun evaluatedForEachCall() = everyWay { scaled(1) + scaled(2, 3) + scaled(3) }

private suspend fun span(from: Int, to: Int = from + 1): String = "$from" + later(0) + "$to"

// case: compiler/defaults/reads-an-earlier-parameter
// tests: COMPILER-2 default-arguments
// steps: later 4; later 0; returns "405"
fun readsAnEarlierParameter() = everyWay { readsAnEarlierParameterBody() }

private suspend fun readsAnEarlierParameterBody(): String = span(later(4))

private suspend fun wide(a: Long = 5000000000L, b: Boolean = true, c: String? = null): String {
    later(0)
    return "$a $b $c"
}

// case: compiler/defaults/of-several-types
// tests: COMPILER-2 default-arguments
// steps: later 0; returns "5000000000 true null"
fun ofSeveralTypes() = everyWay { ofSeveralTypesBody() }

private suspend fun ofSeveralTypesBody(): String = wide()

private class Scale(val factor: Int) {
    suspend fun times(n: Int = factor): Int = later(n) * factor
}

// case: compiler/defaults/of-a-member-reads-this
// tests: COMPILER-2 default-arguments
// steps: later 3; returns 9
fun ofAMemberReadsThis() = everyWay { ofAMemberReadsThisBody() }

private suspend fun ofAMemberReadsThisBody(): Int = Scale(3).times()

private open class Base {
    open suspend fun get(n: Int = note(5)): Int = n
}

private class Derived : Base() {
    override suspend fun get(n: Int): Int = later(n) + 1
}

// case: compiler/defaults/inherited-by-an-override
// tests: COMPILER-2 default-arguments inheritance
// steps: note 5; later 5; returns 6
fun inheritedByAnOverride() = everyWay { inheritedByAnOverrideBody() }

private suspend fun inheritedByAnOverrideBody(): Int = Derived().get()

private interface Source {
    suspend fun read(n: Int = note(5)): Int
}

private class Doubler : Source {
    override suspend fun read(n: Int): Int = later(n) * 2
}

// case: compiler/defaults/declared-in-an-interface
// tests: COMPILER-2 default-arguments floating-point inheritance
// steps: note 5; later 5; returns 10
fun declaredInAnInterface() = everyWay { declaredInAnInterfaceBody() }

private suspend fun declaredInAnInterfaceBody(): Int {
    val source: Source = Doubler()
    return source.read()
}

private suspend fun perform(action: suspend () -> Int = { later(4) }): Int = action() + 1

// case: compiler/defaults/is-a-suspend-lambda
// tests: COMPILER-2 default-arguments
// steps: later 4; returns 5
fun isASuspendLambda() = everyWay { isASuspendLambdaBody() }

private suspend fun isASuspendLambdaBody(): Int = perform()

private suspend fun countDown(n: Int, trail: String = ""): String =
    if (n == 0) trail else countDown(later(n) - 1) + n + trail

// case: compiler/defaults/in-a-recursive-call
// tests: COMPILER-2 default-arguments
// steps: later 2; later 1; returns "12x"
fun inARecursiveCall() = everyWay { inARecursiveCallBody() }

private suspend fun inARecursiveCallBody(): String = countDown(2, "x")

private class Point(val x: Int, val y: Int = note(8))

// case: compiler/defaults/of-a-constructor
// tests: COMPILER-2 default-arguments
// steps: later 1; note 8; returns 18
fun ofAConstructor() = everyWay { ofAConstructorBody() }

private suspend fun ofAConstructorBody(): Int {
    val point = Point(later(1))
    return point.x * 10 + point.y
}

private suspend fun Int.plusLater(n: Int = this * 2): Int = this + later(n)

// case: compiler/defaults/of-an-extension-reads-its-receiver
// tests: COMPILER-2 default-arguments extensions
// steps: later 6; returns 9
fun ofAnExtensionReadsItsReceiver() = everyWay { ofAnExtensionReadsItsReceiverBody() }

private suspend fun ofAnExtensionReadsItsReceiverBody(): Int = 3.plusLater()

// case: compiler/defaults/of-a-local-function
// tests: COMPILER-2 default-arguments local-functions
// steps: note 4; later 4; returns 7
fun ofALocalFunction() = everyWay { ofALocalFunctionBody() }

private suspend fun ofALocalFunctionBody(): Int {
    val base = 3
    suspend fun add(n: Int = note(base + 1)): Int = later(n) + base
    return add()
}
