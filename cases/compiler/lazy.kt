// needs: core
package kcts.cases.compiler.lazy

import kcts.*

private class Node(val next: Node?) {
    suspend fun depth(): Int = later(1)

    suspend fun follow(): Node? {
        later("follow")
        return next
    }

    fun add(n: Int): Int = n + 1
}

// case: compiler/lazy-operators/and-skips-the-right-side
// tests: COMPILER-7
// steps: later false; returns false
fun andSkipsTheRightSide() = everyWay { andSkipsTheRightSideBody() }

private suspend fun andSkipsTheRightSideBody(): Boolean = later(false) && later(true)

// case: compiler/lazy-operators/and-evaluates-the-right-side
// tests: COMPILER-7
// steps: note true; later false; returns false
fun andEvaluatesTheRightSide() = everyWay { andEvaluatesTheRightSideBody() }

private suspend fun andEvaluatesTheRightSideBody(): Boolean = note(true) && later(false)

// case: compiler/lazy-operators/or-skips-the-right-side
// tests: COMPILER-7
// steps: later true; returns true
fun orSkipsTheRightSide() = everyWay { orSkipsTheRightSideBody() }

private suspend fun orSkipsTheRightSideBody(): Boolean = later(true) || later(false)

// case: compiler/lazy-operators/or-evaluates-the-right-side
// tests: COMPILER-7
// steps: later false; later true; returns true
fun orEvaluatesTheRightSide() = everyWay { later(false) || later(true) }

// case: compiler/lazy-operators/and-inside-or
// tests: COMPILER-7
// steps: later false; later true; returns true
fun andInsideOr() = everyWay { andInsideOrBody() }

private suspend fun andInsideOrBody(): Boolean = later(false) && later(false) || later(true)

// case: compiler/lazy-operators/in-a-condition
// tests: COMPILER-7
// steps: note false; later 1; returns "no"
fun inACondition() = everyWay { inAConditionBody() }

private suspend fun inAConditionBody(): String {
    val answer = if (note(false) && later(true)) "yes" else "no"
    later(1)
    return answer
}

// case: compiler/lazy-operators/negated-in-a-condition
// tests: COMPILER-7
// steps: later true; later false; returns "yes"
fun negatedInACondition() = everyWay { negatedInAConditionBody() }

private suspend fun negatedInAConditionBody(): String = if (!(later(true) && later(false))) "yes" else "no"

private fun both(a: Int, b: Boolean): String = "$a $b"

// case: compiler/lazy-operators/with-an-operand-pending
// tests: COMPILER-7
// steps: note 1; later true; later false; returns "1 false"
fun withAnOperandPending() = everyWay { withAnOperandPendingBody() }

private suspend fun withAnOperandPendingBody(): String = both(note(1), later(true) && later(false))

// case: compiler/lazy-operators/elvis-skips-the-right-side
// tests: COMPILER-7
// steps: later 1; returns 1
fun elvisSkipsTheRightSide() = everyWay { elvisSkipsTheRightSideBody() }

private suspend fun elvisSkipsTheRightSideBody(): Int = later<Int?>(1) ?: later(2)

// case: compiler/lazy-operators/elvis-evaluates-the-right-side
// tests: COMPILER-7
// steps: note null; later 2; returns 2
fun elvisEvaluatesTheRightSide() = everyWay { elvisEvaluatesTheRightSideBody() }

private suspend fun elvisEvaluatesTheRightSideBody(): Int = note<Int?>(null) ?: later(2)

// case: compiler/lazy-operators/elvis-chain
// tests: COMPILER-7
// steps: later null; later "b"; returns "b"
fun elvisChain() = everyWay { later<String?>(null) ?: later<String?>("b") ?: later("c") }

// case: compiler/lazy-operators/elvis-throws
// tests: COMPILER-7
// steps: later null; throws own
fun elvisThrows() = everyWay { elvisThrowsBody() }

private suspend fun elvisThrowsBody(): Any? = later<String?>(null) ?: throw failure("own")

// case: compiler/lazy-operators/elvis-with-an-operand-pending
// tests: COMPILER-7
// steps: note 10; later null; later 2; returns 12
fun elvisWithAnOperandPending() = everyWay { elvisWithAnOperandPendingBody() }

private suspend fun elvisWithAnOperandPendingBody(): Int = note(10) + (later<Int?>(null) ?: later(2))

// case: compiler/lazy-operators/safe-call-of-a-suspend-member
// tests: COMPILER-7
// steps: later 1; returns 1
fun safeCallOfASuspendMember() = everyWay { safeCallOfASuspendMemberBody() }

private suspend fun safeCallOfASuspendMemberBody(): Int? {
    val node: Node? = Node(null)
    return node?.depth()
}

// case: compiler/lazy-operators/safe-call-on-null-skips-the-arguments
// tests: COMPILER-7
// steps: later null; returns null
fun safeCallOnNullSkipsTheArguments() = everyWay { safeCallOnNullSkipsTheArgumentsBody() }

private suspend fun safeCallOnNullSkipsTheArgumentsBody(): Any? = later<Node?>(null)?.add(later(1))

// case: compiler/lazy-operators/safe-call-chain-stops-at-null
// tests: COMPILER-7
// steps: later "follow"; later "follow"; returns -1
fun safeCallChainStopsAtNull() = everyWay { safeCallChainStopsAtNullBody() }

private suspend fun safeCallChainStopsAtNullBody(): Int = Node(Node(null)).follow()?.follow()?.depth() ?: -1
