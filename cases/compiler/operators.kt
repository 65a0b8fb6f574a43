// needs: core
package kcts.cases.compiler.operators

import kcts.*

// case: compiler/operators/arithmetic-with-a-pending-left-side
// tests: COMPILER-3
// steps: note 10; later 3; returns 7
fun arithmeticWithAPendingLeftSide() = everyWay { arithmeticWithAPendingLeftSideBody() }

private suspend fun arithmeticWithAPendingLeftSideBody(): Int = note(10) - later(3)

// case: compiler/operators/precedence-does-not-change-the-order
// tests: COMPILER-3
// steps: later 1; later 2; later 3; returns 7
fun precedenceDoesNotChangeTheOrder() = everyWay { later(1) + later(2) * later(3) }

// case: compiler/operators/several-pending-operands
// tests: COMPILER-3
// steps: note 20; note 2; note 9; later 4; returns 10
fun severalPendingOperands() = everyWay { severalPendingOperandsBody() }

private suspend fun severalPendingOperandsBody(): Int = note(20) - note(2) * (note(9) - later(4))

// case: compiler/operators/variable-changed-on-the-right
// tests: COMPILER-3
// steps: later 2; returns 12
fun variableChangedOnTheRight() = everyWay { variableChangedOnTheRightBody() }

private suspend fun variableChangedOnTheRightBody(): Int {
    var x = 1
    return x * 10 + later(++x)
}

// case: compiler/operators/int-widened-to-long
// tests: COMPILER-3
// steps: note 1; later 5000000000; returns 5000000001
fun intWidenedToLong() = everyWay { intWidenedToLongBody() }

private suspend fun intWidenedToLongBody(): Long = note(1) + later(5000000000L)

// case: compiler/operators/unary
// tests: COMPILER-3
// steps: later 3; later true; returns "-3 false"
fun unary() = everyWay { unaryBody() }

private suspend fun unaryBody(): String {
    val negative = -later(3)
    val opposite = !later(true)
    return "$negative $opposite"
}

// case: compiler/operators/comparison
// tests: COMPILER-3
// steps: note 1; later 2; returns true
fun comparison() = everyWay { comparisonBody() }

private suspend fun comparisonBody(): Boolean = note(1) < later(2)

// case: compiler/operators/comparison-of-strings
// tests: COMPILER-3
// steps: note "b"; later "a"; returns true
fun comparisonOfStrings() = everyWay { comparisonOfStringsBody() }

private suspend fun comparisonOfStringsBody(): Boolean = note("b") > later("a")

// case: compiler/operators/equality-of-boxes
// tests: COMPILER-3
// steps: later 1000; later 1000; returns true
fun equalityOfBoxes() = everyWay { equalityOfBoxesBody() }

private suspend fun equalityOfBoxesBody(): Boolean = later<Int?>(1000) == later<Int?>(1000)

// case: compiler/operators/equality-with-null-on-the-left
// tests: COMPILER-3
// steps: note null; later "a"; returns false
fun equalityWithNullOnTheLeft() = everyWay { equalityWithNullOnTheLeftBody() }

private suspend fun equalityWithNullOnTheLeftBody(): Boolean = note<String?>(null) == later("a")

private class Token

// case: compiler/operators/identity
// tests: COMPILER-3
// steps: later 1; returns true
fun identity() = everyWay { identityBody() }

private suspend fun identityBody(): Boolean {
    val token = Token()
    return token === (if (later(1) == 1) token else null)
}

// case: compiler/operators/bitwise-and-is-not-lazy
// tests: COMPILER-3
// steps: later false; later true; returns false
fun bitwiseAndIsNotLazy() = everyWay { bitwiseAndIsNotLazyBody() }

private suspend fun bitwiseAndIsNotLazyBody(): Boolean = later(false) and later(true)

// case: compiler/operators/shift-of-a-long
// tests: COMPILER-3
// steps: note 1; later 40; returns 1099511627776
fun shiftOfALong() = everyWay { shiftOfALongBody() }

private suspend fun shiftOfALongBody(): Long = note(1L) shl later(40)

// case: compiler/operators/range-bounds
// tests: COMPILER-3
// steps: note 1; later 4; returns "1..4"
fun rangeBounds() = everyWay { rangeBoundsBody() }

private suspend fun rangeBoundsBody(): String = (note(1)..later(4)).toString()

// case: compiler/operators/in-a-range-evaluates-the-bounds-first
// tests: COMPILER-3
// steps: later 1; later 5; later 3; returns true
fun inARangeEvaluatesTheBoundsFirst() = everyWay { inARangeEvaluatesTheBoundsFirstBody() }

private suspend fun inARangeEvaluatesTheBoundsFirstBody(): Boolean = later(3) in later(1)..later(5)

// case: compiler/operators/in-a-range-evaluates-both-bounds
// tests: COMPILER-3
// steps: note 4; later 5; returns false
fun inARangeEvaluatesBothBounds() = everyWay { inARangeEvaluatesBothBoundsBody() }

private suspend fun inARangeEvaluatesBothBoundsBody(): Boolean = 3 in note(4)..later(5)

private class Bag(val n: Int) {
    operator fun contains(other: Int): Boolean = other == n
}

// case: compiler/operators/in-evaluates-the-container-first
// tests: COMPILER-3 operators
// steps: note 1; later 2; returns true
fun inEvaluatesTheContainerFirst() = everyWay { inEvaluatesTheContainerFirstBody() }

private suspend fun inEvaluatesTheContainerFirstBody(): Boolean = later(2) !in Bag(note(1))

// case: compiler/operators/index-of-a-string
// tests: COMPILER-3
// steps: note "abc"; later 1; returns "b"
fun indexOfAString() = everyWay { indexOfAStringBody() }

private suspend fun indexOfAStringBody(): String = note("abc")[later(1)].toString()

// case: compiler/operators/index-of-an-array-reads-after-the-index
// tests: COMPILER-3 arrays inline
// steps: later 0; returns 9
fun indexOfAnArrayReadsAfterTheIndex() = everyWay { indexOfAnArrayReadsAfterTheIndexBody() }

private suspend fun indexOfAnArrayReadsAfterTheIndexBody(): Int {
    val all = intArrayOf(1)
    return all[later(0).also { all[0] = 9 }]
}

// case: compiler/operators/element-is-read-before-the-right-side
// tests: COMPILER-3 arrays
// steps: later 2; returns 3
fun elementIsReadBeforeTheRightSide() = everyWay { elementIsReadBeforeTheRightSideBody() }

private suspend fun elementIsReadBeforeTheRightSideBody(): Int {
    val all = intArrayOf(1)
    return all[0] + overwrite(all)
}

private suspend fun overwrite(all: IntArray): Int {
    all[0] = 9
    return later(2)
}

// case: compiler/operators/type-check
// tests: COMPILER-3
// steps: later "a"; later 1; returns "true false"
fun typeCheck() = everyWay { typeCheckBody() }

private suspend fun typeCheckBody(): String {
    val first = later<Any>("a") is String
    val second = later<Any>(1) is String
    return "$first $second"
}

// case: compiler/operators/safe-cast
// tests: COMPILER-3
// steps: later 1; returns null
fun safeCast() = everyWay { safeCastBody() }

private suspend fun safeCastBody(): Any? = later<Any>(1) as? String

// case: compiler/operators/cast-to-a-primitive
// tests: COMPILER-3
// steps: note 1; later 2; returns 3
fun castToAPrimitive() = everyWay { castToAPrimitiveBody() }

private suspend fun castToAPrimitiveBody(): Int = note(1) + (later<Any>(2) as Int)

// case: compiler/operators/not-null-assertion
// tests: COMPILER-3
// steps: note 1; later 2; returns 3
fun notNullAssertion() = everyWay { notNullAssertionBody() }

private suspend fun notNullAssertionBody(): Int = note(1) + later<Int?>(2)!!
