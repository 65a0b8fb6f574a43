// needs: core
package kcts.cases.compiler.jumps

import kcts.*

// case: compiler/jumps/break-after-a-suspension
// tests: COMPILER-10
// steps: later 1; note 1; later 2; returns "done"
fun breakAfterASuspension() = everyWay { breakAfterASuspensionBody() }

private suspend fun breakAfterASuspensionBody(): String {
    for (i in 1..3) {
        if (later(i) == 2) break
        note(i)
    }
    return "done"
}

// case: compiler/jumps/continue-after-a-suspension
// tests: COMPILER-10
// steps: later 1; later 2; note 2; returns "done"
fun continueAfterASuspension() = everyWay { continueAfterASuspensionBody() }

private suspend fun continueAfterASuspensionBody(): String {
    for (i in 1..2) {
        if (later(i) == 1) continue
        note(i)
    }
    return "done"
}

// case: compiler/jumps/continue-skips-a-suspension
// tests: COMPILER-10
// steps: later 2; returns "done"
fun continueSkipsASuspension() = everyWay { continueSkipsASuspensionBody() }

private suspend fun continueSkipsASuspensionBody(): String {
    for (i in 1..3) {
        if (i != 2) continue
        later(i)
    }
    return "done"
}

// case: compiler/jumps/continue-goes-to-the-while-condition
// tests: COMPILER-10
// steps: later 0; later 1; note 2; later 2; returns 2
fun continueGoesToTheWhileCondition() = everyWay { continueGoesToTheWhileConditionBody() }

private suspend fun continueGoesToTheWhileConditionBody(): Int {
    var i = 0
    while (later(i) < 2) {
        if (++i == 1) continue
        note(i)
    }
    return i
}

// case: compiler/jumps/continue-goes-to-the-do-while-condition
// tests: COMPILER-10 do-while
// steps: later 1; later 2; returns 2
fun continueGoesToTheDoWhileCondition() = everyWay { continueGoesToTheDoWhileConditionBody() }

private suspend fun continueGoesToTheDoWhileConditionBody(): Int {
    var i = 0
    do {
        if (++i < 5) continue
        note("unreached")
    } while (later(i) < 2)
    return i
}

// case: compiler/jumps/break-from-an-endless-loop
// tests: COMPILER-10
// steps: later 1; later 2; returns 2
fun breakFromAnEndlessLoop() = everyWay {
    var i = 0
    while (true) if (later(++i) == 2) break
    i
}

// case: compiler/jumps/break-leaves-only-the-inner-loop
// tests: COMPILER-10
// steps: later 11; later 21; returns "done"
fun breakLeavesOnlyTheInnerLoop() = everyWay { breakLeavesOnlyTheInnerLoopBody() }

private suspend fun breakLeavesOnlyTheInnerLoopBody(): String {
    for (i in 1..2) {
        for (j in 1..2) if (later(i * 10 + j) > 0) break
    }
    return "done"
}

// case: compiler/jumps/labelled-break
// tests: COMPILER-10 labels
// steps: later 11; later 12; returns "done"
fun labelledBreak() = everyWay { labelledBreakBody() }

private suspend fun labelledBreakBody(): String {
    outer@ for (i in 1..2) {
        for (j in 1..3) if (later(i * 10 + j) == 12) break@outer
        note("unreached")
    }
    return "done"
}

// case: compiler/jumps/labelled-continue
// tests: COMPILER-10 labels
// steps: later 11; later 21; returns "done"
fun labelledContinue() = everyWay { labelledContinueBody() }

private suspend fun labelledContinueBody(): String {
    outer@ for (i in 1..2) {
        for (j in 1..2) if (later(i * 10 + j) > 0) continue@outer
        note("unreached")
    }
    return "done"
}

// case: compiler/jumps/out-of-a-loop-that-never-suspends
// tests: COMPILER-10 labels
// steps: later 1; note 1; later 2; note 1; returns "done"
fun outOfALoopThatNeverSuspends() = everyWay { outOfALoopThatNeverSuspendsBody() }

private suspend fun outOfALoopThatNeverSuspendsBody(): String {
    outer@ for (i in 1..2) {
        later(i)
        for (j in 1..2) if (note(j) == 1) continue@outer
        note("unreached")
    }
    return "done"
}

// case: compiler/jumps/break-inside-when
// tests: COMPILER-10
// steps: later 1; later 2; returns "done"
fun breakInsideWhen() = everyWay { breakInsideWhenBody() }

private suspend fun breakInsideWhenBody(): String {
    for (i in 1..3) {
        when (later(i)) {
            1 -> continue
            2 -> break
        }
        note("unreached")
    }
    return "done"
}

private fun both(a: Int, b: Int): Int = note(a * 10 + b)

// case: compiler/jumps/break-with-an-operand-pending
// tests: COMPILER-10
// steps: later 1; note 11; later null; returns "done"
fun breakWithAnOperandPending() = everyWay { breakWithAnOperandPendingBody() }

private suspend fun breakWithAnOperandPendingBody(): String {
    for (i in 1..3) both(i, later(if (i == 1) 1 else null) ?: break)
    return "done"
}

// case: compiler/jumps/continue-with-an-operand-pending
// tests: COMPILER-10
// steps: later null; later 2; returns 2
fun continueWithAnOperandPending() = everyWay { continueWithAnOperandPendingBody() }

private suspend fun continueWithAnOperandPendingBody(): Int {
    var sum = 0
    for (i in 1..2) sum += later(if (i == 2) 2 else null) ?: continue
    return sum
}

// case: compiler/jumps/return-from-nested-loops
// tests: COMPILER-10
// steps: later 11; later 12; returns 12
fun returnFromNestedLoops() = everyWay { returnFromNestedLoopsBody() }

private suspend fun returnFromNestedLoopsBody(): Int {
    for (i in 1..2) for (j in 1..2) if (later(i * 10 + j) == 12) return i * 10 + j
    return 0
}

// case: compiler/jumps/return-of-a-suspend-call-in-a-loop
// tests: COMPILER-10
// steps: note 1; note 2; later 2; returns 2
fun returnOfASuspendCallInALoop() = everyWay { returnOfASuspendCallInALoopBody() }

private suspend fun returnOfASuspendCallInALoopBody(): Int {
    for (i in 1..3) if (note(i) == 2) return later(i)
    return 0
}

// case: compiler/jumps/return-inside-the-argument
// tests: COMPILER-10
// steps: later 1; returns 1
fun returnInsideTheArgument() = everyWay { returnInsideTheArgumentBody() }

private suspend fun returnInsideTheArgumentBody(): Int {
    return later<Int>(return later(1)) + 5
}

// case: compiler/jumps/return-from-a-lambda
// tests: COMPILER-10 labels
// steps: later 1; returns "early"
fun returnFromALambda() = everyWay {
    if (later(1) == 1) return@everyWay "early"
    later("late")
}

private suspend fun make(): Throwable = failure(later("own"))

// case: compiler/jumps/throw-of-a-suspend-call
// tests: COMPILER-10
// steps: later "own"; throws own
fun throwOfASuspendCall() = everyWay { throwOfASuspendCallBody() }

private suspend fun throwOfASuspendCallBody() {
    throw make()
}

private suspend fun giveUp(): Nothing {
    later("giving up")
    throw failure("own")
}

// case: compiler/jumps/call-of-type-nothing
// tests: COMPILER-10
// steps: note 1; later "giving up"; throws own
fun callOfTypeNothing() = everyWay { callOfTypeNothingBody() }

private suspend fun callOfTypeNothingBody(): Any? = both(note(1), giveUp())

// case: compiler/jumps/call-of-type-nothing-in-one-branch
// tests: COMPILER-10
// steps: later 1; later 2; returns 3
fun callOfTypeNothingInOneBranch() = everyWay { callOfTypeNothingInOneBranchBody() }

private suspend fun callOfTypeNothingInOneBranchBody(): Int {
    val x = if (later(1) == 1) 1 else giveUp()
    return x + later(2)
}

private suspend fun giveUpToo(): Nothing = giveUp()

// case: compiler/jumps/tail-call-of-type-nothing
// tests: COMPILER-10
// steps: later "giving up"; returns own
// failing at 1: returns boom
fun tailCallOfTypeNothing() = everyWay { tailCallOfTypeNothingBody() }

private suspend fun tailCallOfTypeNothingBody(): Any? {
    return try {
        giveUpToo()
    } catch (e: Throwable) {
        e
    }
}
