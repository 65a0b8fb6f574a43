// needs: core
package kcts.cases.compiler.intrinsic

import kcts.*
import kotlin.coroutines.Continuation
import kotlin.coroutines.intrinsics.COROUTINE_SUSPENDED
import kotlin.coroutines.intrinsics.suspendCoroutineUninterceptedOrReturn
import kotlin.coroutines.resume

private fun reachWithNull(continuation: Continuation<Any?>): Any = reachPoint(continuation, null) ?: "at once"

private suspend fun nullIfResumed(): Any? = note(suspendCoroutineUninterceptedOrReturn<Any?> { reachWithNull(it) })

// case: compiler/intrinsic/null-when-the-block-is-never-null
// tests: COMPILER-30
// log: way resumed; later null; resume; note null; returns null
fun nullWhenTheBlockIsNeverNull() {
    runOneWay("resumed", Way(1), false) { nullIfResumed() }
}

// case: compiler/intrinsic/in-the-middle-of-a-function
// tests: COMPILER-30
// steps: note 1; later 2; note 3; returns 6
fun inTheMiddleOfAFunction() = everyWay { inTheMiddleOfAFunctionBody() }

private suspend fun inTheMiddleOfAFunctionBody(): Int {
    val first = note(1)
    val second = suspendCoroutineUninterceptedOrReturn<Int> { reachPoint(it, 2) }
    return first + second + note(3)
}

// case: compiler/intrinsic/in-a-lambda-with-an-operand-pending
// tests: COMPILER-30
// steps: note 10; later 2; returns 8
fun inALambdaWithAnOperandPending() = everyWay {
    note(10) - suspendCoroutineUninterceptedOrReturn<Int> { reachPoint(it, 2) }
}

// case: compiler/intrinsic/in-a-loop
// tests: COMPILER-30
// steps: later 1; later 2; returns 3
fun inALoop() = everyWay { inALoopBody() }

private suspend fun inALoopBody(): Int {
    var sum = 0
    for (i in 1..2) sum += suspendCoroutineUninterceptedOrReturn<Int> { reachPoint(it, i) }
    return sum
}

// case: compiler/intrinsic/in-a-try
// tests: COMPILER-30
// steps: later 1; returns 1
// failing at 1: returns -1
fun inATry() = everyWay { inATryBody() }

private suspend fun inATryBody(): Int {
    return try {
        suspendCoroutineUninterceptedOrReturn<Int> { reachPoint(it, 1) }
    } catch (e: Throwable) {
        -1
    }
}

// case: compiler/intrinsic/resumed-through-resume-with
// tests: COMPILER-30 result
// steps: later 1; returns 3
fun resumedThroughResumeWith() = everyWay { resumedThroughResumeWithBody() }

private suspend fun resumedThroughResumeWithBody(): Int {
    val first = later(1)
    return first + suspendCoroutineUninterceptedOrReturn<Int> {
        it.resumeWith(Result.success(2))
        COROUTINE_SUSPENDED
    }
}

// case: compiler/intrinsic/block-throws
// tests: COMPILER-30
// steps: later 1; returns own
fun blockThrows() = everyWay { blockThrowsBody() }

private suspend fun blockThrowsBody(): Any? {
    later(1)
    return try {
        suspendCoroutineUninterceptedOrReturn<Any?> { throw failure("own") }
    } catch (e: Throwable) {
        e
    }
}

// case: compiler/intrinsic/block-gives-a-primitive
// tests: COMPILER-30
// steps: later 1; returns 5000000001
fun blockGivesAPrimitive() = everyWay { blockGivesAPrimitiveBody() }

private suspend fun blockGivesAPrimitiveBody(): Long {
    return later(1) + suspendCoroutineUninterceptedOrReturn<Long> { 5000000000L }
}

// case: compiler/intrinsic/block-returns-by-its-label
// tests: COMPILER-30 labels
// steps: later 1; returns 11
fun blockReturnsByItsLabel() = everyWay { blockReturnsByItsLabelBody() }

private suspend fun blockReturnsByItsLabelBody(): Int {
    val x = suspendCoroutineUninterceptedOrReturn<Int> block@{
        for (i in 1..2) if (i == 1) return@block reachPoint(it, i)
        0
    }
    return x + 10
}

// case: compiler/intrinsic/block-writes-a-local
// tests: COMPILER-30
// steps: later 1; returns 2
fun blockWritesALocal() = everyWay { blockWritesALocalBody() }

private suspend fun blockWritesALocalBody(): Int {
    var x = 1
    suspendCoroutineUninterceptedOrReturn<Int> {
        x = 2
        reachPoint(it, 1)
    }
    return x
}
