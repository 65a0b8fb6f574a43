// needs: core
package kcts.cases.compiler.deep_recursion

import kcts.*

// case: compiler/deep-recursion/depth-of-100000
// tests: COMPILER-31 deep-recursion
// log: note 100000
fun depthOf100000() {
    val depth = DeepRecursiveFunction<Int, Int> { if (it == 0) 0 else callRecursive(it - 1) + 1 }
    note(depth(100000))
}

// case: compiler/deep-recursion/two-calls-with-an-operand-pending
// tests: COMPILER-31 deep-recursion
// log: note 3; note 2; note 1; note 0; note 1; note 2
fun twoCallsWithAnOperandPending() {
    val fibonacci = DeepRecursiveFunction<Int, Int> {
        if (note(it) < 2) it else callRecursive(it - 1) + callRecursive(it - 2)
    }
    note(fibonacci(3))
}

private class Parity {
    val even: DeepRecursiveFunction<Int, Boolean> = DeepRecursiveFunction { it == 0 || odd.callRecursive(it - 1) }
    val odd: DeepRecursiveFunction<Int, Boolean> = DeepRecursiveFunction { it != 0 && even.callRecursive(it - 1) }
}

// case: compiler/deep-recursion/mutual
// tests: COMPILER-31 deep-recursion
// log: note false
fun mutual() {
    note(Parity().even(100001))
}

// case: compiler/deep-recursion/own-function-again-after-another
// tests: COMPILER-31 deep-recursion
// log: note "<2><1>."
fun ownFunctionAgainAfterAnother() {
    val show = DeepRecursiveFunction<Int, String> { "<$it>" }
    val all = DeepRecursiveFunction<Int, String> {
        if (it == 0) "." else show.callRecursive(it) + callRecursive(it - 1)
    }
    note(all(2))
}

// case: compiler/deep-recursion/exception-unwinds-through-finally
// tests: COMPILER-31 deep-recursion
// log: note 0; note 1; note 2; note own
fun exceptionUnwindsThroughFinally() {
    val descend = DeepRecursiveFunction<Int, Int> {
        try {
            if (it == 0) throw failure("own") else callRecursive(it - 1)
        } finally {
            note(it)
        }
    }
    try {
        descend(2)
    } catch (e: Throwable) {
        note(e)
    }
}

// case: compiler/deep-recursion/exception-is-caught-100000-calls-up
// tests: COMPILER-31 deep-recursion
// log: note -1
fun exceptionIsCaught100000CallsUp() {
    val descend = DeepRecursiveFunction<Int, Int> { if (it == 0) throw failure("own") else callRecursive(it - 1) + 1 }
    val guarded = DeepRecursiveFunction<Int, Int> { try { descend.callRecursive(it) } catch (e: Throwable) { -1 } }
    note(guarded(100000))
}

// case: compiler/deep-recursion/null-as-argument-and-value
// tests: COMPILER-31 deep-recursion
// log: note "a"; note null; note null
fun nullAsArgumentAndValue() {
    val follow = DeepRecursiveFunction<String?, String?> { if (note(it) == null) null else callRecursive(null) }
    note(follow("a"))
}
