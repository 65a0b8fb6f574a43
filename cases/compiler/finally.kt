// needs: core
package kcts.cases.compiler.finishing

import kcts.*

// case: compiler/finally/runs-once-after-two-points
// tests: MACHINE-9
// steps: later 1; later 2; note "finally"; returns "done"
// failing at 1, 2: note "finally"; throws boom
fun runsOnceAfterTwoPoints() = everyWay { runsOnceAfterTwoPointsBody() }

private suspend fun runsOnceAfterTwoPointsBody(): String {
    try {
        later(1)
        later(2)
    } finally {
        note("finally")
    }
    return "done"
}

// case: compiler/finally/not-again-for-a-later-failure
// tests: MACHINE-9
// steps: later 1; note "finally"; later 2; returns 2
// failing at 1: note "finally"; throws boom
fun notAgainForALaterFailure() = everyWay { notAgainForALaterFailureBody() }

private suspend fun notAgainForALaterFailureBody(): Int {
    try {
        later(1)
    } finally {
        note("finally")
    }
    return later(2)
}

// case: compiler/finally/not-again-when-it-throws
// tests: MACHINE-9
// steps: later 1; note "finally"; throws own
// failing at 1: note "finally"; throws own
fun notAgainWhenItThrows() = everyWay { notAgainWhenItThrowsBody() }

private suspend fun notAgainWhenItThrowsBody() {
    try {
        later(1)
    } finally {
        note("finally")
        throw failure("own")
    }
}

// case: compiler/finally/after-a-handler-that-suspends
// tests: MACHINE-9
// steps: later 1; note "finally"; returns "done"
// failing at 1: note "finally"; throws boom
fun afterAHandlerThatSuspends() = everyWay { afterAHandlerThatSuspendsBody() }

private suspend fun afterAHandlerThatSuspendsBody(): String {
    try {
        throw failure("own")
    } catch (e: Throwable) {
        later(1)
    } finally {
        note("finally")
    }
    return "done"
}

// case: compiler/finally/nested-run-inside-out
// tests: MACHINE-9
// steps: later 1; note "inner"; note "outer"; returns "done"
// failing at 1: note "inner"; note "outer"; throws boom
fun nestedRunInsideOut() = everyWay {
    try {
        try {
            later(1)
        } finally {
            note("inner")
        }
    } finally {
        note("outer")
    }
    "done"
}

// case: compiler/finally/before-an-outer-handler
// tests: MACHINE-9
// steps: later 1; note "finally"; returns "done"
// failing at 1: note "finally"; note boom; returns "done"
fun beforeAnOuterHandler() = everyWay { beforeAnOuterHandlerBody() }

private suspend fun beforeAnOuterHandlerBody(): String {
    try {
        try {
            later(1)
        } finally {
            note("finally")
        }
    } catch (e: Throwable) {
        note(e)
    }
    return "done"
}

// case: compiler/finally/in-each-iteration
// tests: MACHINE-9
// steps: later 1; note 1; later 2; note 2; returns "done"
// failing at 1: note 1; throws boom
// failing at 2: note 2; throws boom
fun inEachIteration() = everyWay { inEachIterationBody() }

private suspend fun inEachIterationBody(): String {
    for (i in 1..2) {
        try {
            later(i)
        } finally {
            note(i)
        }
    }
    return "done"
}

// case: compiler/finally/exception-waits
// tests: MACHINE-10
// steps: later 1; throws own
fun exceptionWaits() = everyWay { exceptionWaitsBody() }

private suspend fun exceptionWaitsBody() {
    try {
        throw failure("own")
    } finally {
        later(1)
    }
}

// case: compiler/finally/is-not-covered-by-its-own-catch
// tests: MACHINE-10
// steps: note 1; later 2; returns "done"
fun isNotCoveredByItsOwnCatch() = everyWay { isNotCoveredByItsOwnCatchBody() }

private suspend fun isNotCoveredByItsOwnCatchBody(): String {
    try {
        note(1)
    } catch (e: Throwable) {
        note("unreached")
    } finally {
        later(2)
    }
    return "done"
}

// case: compiler/finally/exception-waits-while-another-is-caught
// tests: MACHINE-10
// steps: later 1; throws own
// failing at 1: note boom; throws own
fun exceptionWaitsWhileAnotherIsCaught() = everyWay { exceptionWaitsWhileAnotherIsCaughtBody() }

private suspend fun exceptionWaitsWhileAnotherIsCaughtBody() {
    try {
        throw failure("own")
    } finally {
        try {
            later(1)
        } catch (e: Throwable) {
            note(e)
        }
    }
}

// case: compiler/finally/has-a-finally-of-its-own
// tests: MACHINE-10
// steps: later 1; later 2; later 3; returns 1
// failing at 1: later 2; later 3; throws boom
// failing at 2: later 3; throws boom
fun hasAFinallyOfItsOwn() = everyWay { hasAFinallyOfItsOwnBody() }

private suspend fun hasAFinallyOfItsOwnBody(): Int {
    return try {
        later(1)
    } finally {
        try {
            later(2)
        } finally {
            later(3)
        }
    }
}

// case: compiler/finally/has-a-loop
// tests: MACHINE-10
// steps: later 1; later 2; throws own
fun hasALoop() = everyWay { hasALoopBody() }

private suspend fun hasALoopBody() {
    try {
        throw failure("own")
    } finally {
        for (i in 1..2) later(i)
    }
}

// case: compiler/finally/handled-exception-is-not-pending-next-time
// tests: MACHINE-10
// steps: later 1; note own; later 2; returns "done"
// failing at 1: note boom; later 2; returns "done"
// failing at 2: note boom; returns "done"
fun handledExceptionIsNotPendingNextTime() = everyWay { handledExceptionIsNotPendingNextTimeBody() }

private suspend fun handledExceptionIsNotPendingNextTimeBody(): String {
    for (i in 1..2) {
        try {
            try {
                if (i == 1) throw failure("own")
            } finally {
                later(i)
            }
        } catch (e: Throwable) {
            note(e)
        }
    }
    return "done"
}
