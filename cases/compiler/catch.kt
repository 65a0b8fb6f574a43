// needs: core
package kcts.cases.compiler.catching

import kcts.*

// case: compiler/catch/failure-of-the-second-point
// tests: MACHINE-8
// steps: later 1; later 2; returns "none"
// failing at 1: returns "at 1"
// failing at 2: returns "at 2"
fun failureOfTheSecondPoint() = everyWay { failureOfTheSecondPointBody() }

private suspend fun failureOfTheSecondPointBody(): String {
    var stage = 1
    try {
        later(1)
        stage = 2
        later(2)
    } catch (e: Throwable) {
        return "at $stage"
    }
    return "none"
}

// case: compiler/catch/points-before-and-after-are-not-covered
// tests: MACHINE-8
// steps: later 1; later 2; later 3; returns "done"
// failing at 2: note boom; later 3; returns "done"
fun pointsBeforeAndAfterAreNotCovered() = everyWay { pointsBeforeAndAfterAreNotCoveredBody() }

private suspend fun pointsBeforeAndAfterAreNotCoveredBody(): String {
    later(1)
    try {
        later(2)
    } catch (e: Throwable) {
        note(e)
    }
    later(3)
    return "done"
}

// case: compiler/catch/throw-just-after-the-try-is-not-covered
// tests: MACHINE-8
// steps: later 1; throws own
// failing at 1: note boom; throws own
fun throwJustAfterTheTryIsNotCovered() = everyWay { throwJustAfterTheTryIsNotCoveredBody() }

private suspend fun throwJustAfterTheTryIsNotCoveredBody() {
    try {
        later(1)
    } catch (e: Throwable) {
        note(e)
    }
    throw failure("own")
}

// case: compiler/catch/throw-between-two-points
// tests: MACHINE-8
// steps: later 1; note own; returns "done"
// failing at 1: note boom; returns "done"
fun throwBetweenTwoPoints() = everyWay { throwBetweenTwoPointsBody() }

private suspend fun throwBetweenTwoPointsBody(): String {
    try {
        if (later(1) == 1) throw failure("own")
        later(2)
    } catch (e: Throwable) {
        note(e)
    }
    return "done"
}

// case: compiler/catch/first-matching-clause
// tests: MACHINE-8
// steps: later 1; returns "none"
// failing at 1: returns "runtime"
fun firstMatchingClause() = everyWay { firstMatchingClauseBody() }

private suspend fun firstMatchingClauseBody(): String {
    try {
        later(1)
    } catch (e: IllegalStateException) {
        return "state"
    } catch (e: RuntimeException) {
        return "runtime"
    } catch (e: Throwable) {
        return "any"
    }
    return "none"
}

// case: compiler/catch/no-clause-matches
// tests: MACHINE-8
// steps: later 1; returns "done"
fun noClauseMatches() = everyWay { noClauseMatchesBody() }

private suspend fun noClauseMatchesBody(): String {
    try {
        later(1)
    } catch (e: IllegalStateException) {
        note("unreached")
    }
    return "done"
}

// case: compiler/catch/outer-clause-matches-and-reads-a-local
// tests: MACHINE-8
// steps: note "kept"; later 1; returns "none"
// failing at 1: returns "kept"
fun outerClauseMatchesAndReadsALocal() = everyWay { outerClauseMatchesAndReadsALocalBody() }

private suspend fun outerClauseMatchesAndReadsALocalBody(): String {
    val kept = note("kept")
    try {
        try {
            later(1)
        } catch (e: IllegalStateException) {
            note("unreached")
        }
    } catch (e: RuntimeException) {
        return kept
    }
    return "none"
}

// case: compiler/catch/exception-survives-in-its-handler
// tests: MACHINE-8
// steps: later 1; note own; returns "done"
fun exceptionSurvivesInItsHandler() = everyWay { exceptionSurvivesInItsHandlerBody() }

private suspend fun exceptionSurvivesInItsHandlerBody(): String {
    try {
        throw failure("own")
    } catch (e: Throwable) {
        later(1)
        note(e)
    }
    return "done"
}

// case: compiler/catch/handler-is-not-covered-by-its-sibling
// tests: MACHINE-8
// steps: later 1; returns "done"
fun handlerIsNotCoveredByItsSibling() = everyWay { handlerIsNotCoveredByItsSiblingBody() }

private suspend fun handlerIsNotCoveredByItsSiblingBody(): String {
    try {
        throw IllegalStateException()
    } catch (e: IllegalStateException) {
        later(1)
    } catch (e: Throwable) {
        note("unreached")
    }
    return "done"
}

// case: compiler/catch/rethrown-after-a-suspension
// tests: MACHINE-8
// steps: later 1; returns "done"
// failing at 1: later 2; throws boom
fun rethrownAfterASuspension() = everyWay { rethrownAfterASuspensionBody() }

private suspend fun rethrownAfterASuspensionBody(): String {
    try {
        later(1)
    } catch (e: Throwable) {
        later(2)
        throw e
    }
    return "done"
}

// case: compiler/catch/try-inside-a-handler-keeps-both-exceptions
// tests: MACHINE-8
// steps: later 1; note own; returns "done"
// failing at 1: note boom; note own; returns "done"
fun tryInsideAHandlerKeepsBothExceptions() = everyWay { tryInsideAHandlerKeepsBothExceptionsBody() }

private suspend fun tryInsideAHandlerKeepsBothExceptionsBody(): String {
    try {
        throw failure("own")
    } catch (outer: Throwable) {
        try {
            later(1)
        } catch (inner: Throwable) {
            note(inner)
        }
        note(outer)
    }
    return "done"
}

// case: compiler/catch/outer-covers-what-follows-the-inner
// tests: MACHINE-8
// steps: later 1; later 2; returns "done"
// failing at 1: note "inner"; later 2; returns "done"
// failing at 2: note "outer"; returns "done"
fun outerCoversWhatFollowsTheInner() = everyWay { outerCoversWhatFollowsTheInnerBody() }

private suspend fun outerCoversWhatFollowsTheInnerBody(): String {
    try {
        try {
            later(1)
        } catch (e: Throwable) {
            note("inner")
        }
        later(2)
    } catch (e: Throwable) {
        note("outer")
    }
    return "done"
}

// case: compiler/catch/two-in-a-row
// tests: MACHINE-8
// steps: later 1; later 2; returns "done"
// failing at 1: note "first"; later 2; returns "done"
// failing at 2: note "second"; returns "done"
fun twoInARow() = everyWay {
    try {
        later(1)
    } catch (e: Throwable) {
        note("first")
    }
    try {
        later(2)
    } catch (e: Throwable) {
        note("second")
    }
    "done"
}

// case: compiler/catch/loop-goes-on-after-a-failure
// tests: MACHINE-8
// steps: later 1; later 2; returns 3
// failing at 1: later 2; returns 2
// failing at 2: returns 1
fun loopGoesOnAfterAFailure() = everyWay { loopGoesOnAfterAFailureBody() }

private suspend fun loopGoesOnAfterAFailureBody(): Int {
    var sum = 0
    for (i in 1..2) {
        try {
            sum += later(i)
        } catch (e: Throwable) {
        }
    }
    return sum
}

// case: compiler/catch/around-a-loop
// tests: MACHINE-8
// steps: later 1; later 2; returns 2
// failing at 1: returns -1
// failing at 2: returns -2
fun aroundALoop() = everyWay { aroundALoopBody() }

private suspend fun aroundALoopBody(): Int {
    var last = 0
    try {
        for (i in 1..2) {
            last = i
            later(i)
        }
    } catch (e: Throwable) {
        return -last
    }
    return last
}

// case: compiler/catch/break-ends-the-cover
// tests: MACHINE-8
// steps: later 1; later 2; returns 2
// failing at 1: note boom; later 1; later 2; returns 2
fun breakEndsTheCover() = everyWay { breakEndsTheCoverBody() }

private suspend fun breakEndsTheCoverBody(): Int {
    while (true) {
        try {
            later(1)
            break
        } catch (e: Throwable) {
            note(e)
        }
    }
    return later(2)
}

// case: compiler/catch/try-without-a-suspension-between-two
// tests: MACHINE-8
// steps: later 1; note own; later 2; returns 2
fun tryWithoutASuspensionBetweenTwo() = everyWay { tryWithoutASuspensionBetweenTwoBody() }

private suspend fun tryWithoutASuspensionBetweenTwoBody(): Int {
    later(1)
    try {
        throw failure("own")
    } catch (e: Throwable) {
        note(e)
    }
    return later(2)
}

private suspend fun throwAtOnce(): Int = throw failure("own")

// case: compiler/catch/callee-throws-without-suspending
// tests: MACHINE-8
// steps: later 1; note own; later 2; returns 2
// failing at 1: note boom; later 2; returns 2
fun calleeThrowsWithoutSuspending() = everyWay { calleeThrowsWithoutSuspendingBody() }

private suspend fun calleeThrowsWithoutSuspendingBody(): Int {
    try {
        later(1)
        throwAtOnce()
    } catch (e: Throwable) {
        note(e)
    }
    return later(2)
}

private suspend fun throwLater(): Int {
    later(1)
    throw failure("own")
}

// case: compiler/catch/callee-throws-after-its-resume
// tests: MACHINE-8
// steps: later 1; note own; returns "done"
// failing at 1: note boom; returns "done"
fun calleeThrowsAfterItsResume() = everyWay { calleeThrowsAfterItsResumeBody() }

private suspend fun calleeThrowsAfterItsResumeBody(): String {
    try {
        throwLater()
    } catch (e: Throwable) {
        note(e)
    }
    return "done"
}

// case: compiler/catch/local-changed-after-the-resume
// tests: MACHINE-8
// steps: later 1; returns 2
// failing at 1: returns 1
fun localChangedAfterTheResume() = everyWay { localChangedAfterTheResumeBody() }

private suspend fun localChangedAfterTheResumeBody(): Int {
    var x = 1
    return try {
        later(1)
        x = 2
        throw failure("own")
    } catch (e: Throwable) {
        x
    }
}
