// needs: core
package kcts.cases.compiler.suspend_operators

import kcts.*

private class Amount(val n: Int) {
    suspend operator fun plus(other: Amount): Amount = Amount(later(n + other.n))
}

// case: compiler/suspend-operators/plus
// tests: COMPILER-19 operators
// steps: later 3; later 7; returns 7
fun plusCase() = everyWay { plusBody() }

private suspend fun plusBody(): Int = (Amount(1) + Amount(2) + Amount(4)).n

// case: compiler/suspend-operators/plus-in-an-assignment
// tests: COMPILER-4 operators
// steps: later 3; returns 3
fun plusInAnAssignment() = everyWay { plusInAnAssignmentBody() }

private suspend fun plusInAnAssignmentBody(): Int {
    var sum = Amount(1)
    sum += Amount(2)
    return sum.n
}

private class Signed(val n: Int) {
    suspend operator fun unaryMinus(): Int = later(-n)

    suspend operator fun not(): Boolean = later(n == 0)
}

// case: compiler/suspend-operators/unary
// tests: COMPILER-19 operators
// steps: later -2; later false; returns "-2 false"
fun unary() = everyWay { unaryBody() }

private suspend fun unaryBody(): String {
    val negative = -Signed(2)
    val opposite = !Signed(2)
    return "$negative $opposite"
}

private class Rank(val n: Int) {
    suspend operator fun compareTo(other: Rank): Int = later(n - other.n)
}

// case: compiler/suspend-operators/compare-to
// tests: COMPILER-19 operators
// steps: later -1; returns true
fun compareToCase() = everyWay { compareToBody() }

private suspend fun compareToBody(): Boolean = Rank(1) < Rank(2)

// case: compiler/suspend-operators/compare-to-in-a-condition
// tests: COMPILER-19 operators
// steps: later 0; returns "not less"
fun compareToInACondition() = everyWay { compareToInAConditionBody() }

private suspend fun compareToInAConditionBody(): String = if (Rank(2) >= Rank(2)) "not less" else "less"

private class Action {
    suspend operator fun invoke(n: Int): Int = later(n) + 1
}

// case: compiler/suspend-operators/invoke
// tests: COMPILER-19 operators
// steps: later 1; later 2; returns 3
fun invokeCase() = everyWay { invokeBody() }

private suspend fun invokeBody(): Int {
    val action = Action()
    return action(action(1))
}

private class Total {
    var n = 1

    suspend operator fun plusAssign(other: Int) {
        n += later(other)
    }
}

// case: compiler/suspend-operators/plus-assign
// tests: COMPILER-4 operators
// steps: later 2; later 2; returns 3
fun plusAssignCase() = everyWay { plusAssignBody() }

private suspend fun plusAssignBody(): Int {
    val total = Total()
    total += later(2)
    return total.n
}

private class Count(val n: Int) {
    suspend operator fun inc(): Count = Count(later(n + 1))
}

// case: compiler/suspend-operators/postfix-increment
// tests: COMPILER-4 operators
// steps: later 2; returns "1 2"
fun postfixIncrement() = everyWay { postfixIncrementBody() }

private suspend fun postfixIncrementBody(): String {
    var count = Count(1)
    val old = count++
    return "${old.n} ${count.n}"
}

// case: compiler/suspend-operators/prefix-increment
// tests: COMPILER-4 operators
// steps: later 2; returns "2 2"
fun prefixIncrement() = everyWay { prefixIncrementBody() }

private suspend fun prefixIncrementBody(): String {
    var count = Count(1)
    val fresh = ++count
    return "${fresh.n} ${count.n}"
}

private class Holder(var count: Count)

// case: compiler/suspend-operators/increment-of-a-property
// tests: COMPILER-4 operators
// steps: later 2; returns "1 2"
fun incrementOfAProperty() = everyWay { incrementOfAPropertyBody() }

private suspend fun incrementOfAPropertyBody(): String {
    val holder = Holder(Count(1))
    val old = holder.count++
    return "${old.n} ${holder.count.n}"
}

private class Mark(val n: Int) {
    suspend operator fun rangeTo(other: Mark): String = "$n to " + later(other.n)

    suspend infix fun upTo(other: Int): Int = later(other) - n
}

// case: compiler/suspend-operators/range-to
// tests: COMPILER-19 operators
// steps: later 2; returns "1 to 2"
fun rangeToCase() = everyWay { rangeToBody() }

private suspend fun rangeToBody(): String = Mark(1)..Mark(2)

// case: compiler/suspend-operators/infix
// tests: COMPILER-19 operators
// steps: note 1; later 5; later 5; returns 4
fun infixCase() = everyWay { infixBody() }

private suspend fun infixBody(): Int = Mark(note(1)) upTo later(5)

private class Feed(var left: Int) {
    operator fun iterator(): Feed = this

    suspend operator fun hasNext(): Boolean = later(left > 0)

    suspend operator fun next(): Int = later(left--)
}

// case: compiler/suspend-operators/has-next-and-next
// tests: COMPILER-9 operators
// steps: later true; later 2; later true; later 1; later false; returns 21
fun hasNextAndNext() = everyWay { hasNextAndNextBody() }

private suspend fun hasNextAndNextBody(): Int {
    var digits = 0
    for (each in Feed(2)) digits = digits * 10 + each
    return digits
}
