// needs: core
package kcts.cases.compiler.jumps_through_finally

import kcts.*

// case: compiler/jumps-through-finally/return-of-a-suspend-call
// tests: COMPILER-12
// steps: later 1; note "finally"; returns 1
// failing at 1: note "finally"; throws boom
fun returnOfASuspendCall() = everyWay { returnOfASuspendCallBody() }

private suspend fun returnOfASuspendCallBody(): Int {
    try {
        return later(1)
    } finally {
        note("finally")
    }
}

// case: compiler/jumps-through-finally/return-value-waits
// tests: COMPILER-12
// steps: note 1; later 2; returns 1
fun returnValueWaits() = everyWay { returnValueWaitsBody() }

private suspend fun returnValueWaitsBody(): Int {
    try {
        return note(1)
    } finally {
        later(2)
    }
}

// case: compiler/jumps-through-finally/return-value-is-read-before-finally
// tests: COMPILER-12
// steps: later 2; returns 1
fun returnValueIsReadBeforeFinally() = everyWay { returnValueIsReadBeforeFinallyBody() }

private suspend fun returnValueIsReadBeforeFinallyBody(): Int {
    var x = 1
    try {
        return x
    } finally {
        x = later(2)
    }
}

// case: compiler/jumps-through-finally/return-through-two
// tests: COMPILER-12
// steps: later 1; later 2; returns "value"
// failing at 1: later 2; throws boom
fun returnThroughTwo() = everyWay { returnThroughTwoBody() }

private suspend fun returnThroughTwoBody(): String {
    try {
        try {
            return "value"
        } finally {
            later(1)
        }
    } finally {
        later(2)
    }
}

// case: compiler/jumps-through-finally/return-from-a-handler
// tests: COMPILER-12
// steps: later 1; later 2; returns "done"
// failing at 1: later 2; returns "failed"
fun returnFromAHandler() = everyWay { returnFromAHandlerBody() }

private suspend fun returnFromAHandlerBody(): String {
    try {
        later(1)
    } catch (e: Throwable) {
        return "failed"
    } finally {
        later(2)
    }
    return "done"
}

// case: compiler/jumps-through-finally/return-in-finally-replaces-the-outcome
// tests: COMPILER-12
// steps: later 1; later 2; returns 2
// failing at 1: later 2; returns 2
fun returnInFinallyReplacesTheOutcome() = everyWay { returnInFinallyReplacesTheOutcomeBody() }

private suspend fun returnInFinallyReplacesTheOutcomeBody(): Int {
    try {
        return later(1)
    } finally {
        return later(2)
    }
}

// case: compiler/jumps-through-finally/finally-of-a-return-is-not-covered-by-the-catch
// tests: COMPILER-12
// steps: later 1; returns "value"
fun finallyOfAReturnIsNotCoveredByTheCatch() = everyWay { finallyOfAReturnIsNotCoveredByTheCatchBody() }

private suspend fun finallyOfAReturnIsNotCoveredByTheCatchBody(): String {
    try {
        return "value"
    } catch (e: Throwable) {
        return "unreached"
    } finally {
        later(1)
    }
}

// case: compiler/jumps-through-finally/finally-of-a-return-is-covered-by-an-outer-catch
// tests: COMPILER-12
// steps: later 1; returns "value"
// failing at 1: returns "caught"
fun finallyOfAReturnIsCoveredByAnOuterCatch() = everyWay { finallyOfAReturnIsCoveredByAnOuterCatchBody() }

private suspend fun finallyOfAReturnIsCoveredByAnOuterCatchBody(): String {
    try {
        try {
            return "value"
        } finally {
            later(1)
        }
    } catch (e: Throwable) {
        return "caught"
    }
}

// case: compiler/jumps-through-finally/return-of-unit
// tests: COMPILER-12
// steps: note true; later 1; returns unit
fun returnOfUnit() = everyWay { returnOfUnitBody() }

private suspend fun returnOfUnitBody() {
    try {
        if (note(true)) return
        note("unreached")
    } finally {
        later(1)
    }
    note("unreached")
}

// case: compiler/jumps-through-finally/return-from-a-lambda
// tests: COMPILER-12 labels
// steps: later 1; later 2; returns "early"
// failing at 1: later 2; throws boom
fun returnFromALambda() = everyWay {
    try {
        if (later(1) == 1) return@everyWay "early"
    } finally {
        later(2)
    }
    "late"
}

// case: compiler/jumps-through-finally/break-after-a-suspension
// tests: COMPILER-12
// steps: later 1; note "finally"; returns "done"
// failing at 1: note "finally"; throws boom
fun breakAfterASuspension() = everyWay { breakAfterASuspensionBody() }

private suspend fun breakAfterASuspensionBody(): String {
    for (i in 1..2) {
        try {
            if (later(i) == 1) break
        } finally {
            note("finally")
        }
    }
    return "done"
}

// case: compiler/jumps-through-finally/break-waits
// tests: COMPILER-12
// steps: later 1; returns "done"
fun breakWaits() = everyWay { breakWaitsBody() }

private suspend fun breakWaitsBody(): String {
    for (i in 1..2) {
        try {
            break
        } finally {
            later(i)
        }
    }
    return "done"
}

// case: compiler/jumps-through-finally/continue-after-a-suspension
// tests: COMPILER-12
// steps: later 1; note 1; later 2; note 2; returns "done"
// failing at 1: note 1; throws boom
// failing at 2: note 2; throws boom
fun continueAfterASuspension() = everyWay { continueAfterASuspensionBody() }

private suspend fun continueAfterASuspensionBody(): String {
    for (i in 1..2) {
        try {
            if (later(i) > 0) continue
        } finally {
            note(i)
        }
        note("unreached")
    }
    return "done"
}

// case: compiler/jumps-through-finally/each-exit-goes-its-own-way
// tests: COMPILER-12
// steps: later 1; later 2; note "after"; later 3; returns "returned"
fun eachExitGoesItsOwnWay() = everyWay { eachExitGoesItsOwnWayBody() }

private suspend fun eachExitGoesItsOwnWayBody(): String {
    for (i in 1..4) {
        try {
            if (i == 1) continue
            if (i == 3) return "returned"
            if (i == 4) break
        } finally {
            later(i)
        }
        note("after")
    }
    return "ended"
}

// case: compiler/jumps-through-finally/break-stays-inside-the-try
// tests: COMPILER-12
// steps: later 1; note "after"; note "finally"; returns "done"
// failing at 1: note "finally"; throws boom
fun breakStaysInsideTheTry() = everyWay { breakStaysInsideTheTryBody() }

private suspend fun breakStaysInsideTheTryBody(): String {
    try {
        for (i in 1..2) if (later(i) == 1) break
        note("after")
    } finally {
        note("finally")
    }
    return "done"
}

// case: compiler/jumps-through-finally/labelled-break-through-two
// tests: COMPILER-12 labels
// steps: later "inner"; later "outer"; returns "done"
// failing at 1: later "outer"; throws boom
fun labelledBreakThroughTwo() = everyWay { labelledBreakThroughTwoBody() }

private suspend fun labelledBreakThroughTwoBody(): String {
    outer@ while (true) {
        try {
            while (true) {
                try {
                    break@outer
                } finally {
                    later("inner")
                }
            }
        } finally {
            later("outer")
        }
    }
    return "done"
}

// case: compiler/jumps-through-finally/break-in-finally-drops-the-exception
// tests: COMPILER-12
// steps: later 1; returns "done"
// failing at 1: returns "done"
fun breakInFinallyDropsTheException() = everyWay { breakInFinallyDropsTheExceptionBody() }

private suspend fun breakInFinallyDropsTheExceptionBody(): String {
    while (true) {
        try {
            later(1)
        } finally {
            break
        }
    }
    return "done"
}

// case: compiler/jumps-through-finally/continue-in-finally-drops-the-return
// tests: COMPILER-12
// steps: later 1; later 2; returns 2
// failing at 1: later 2; returns 2
fun continueInFinallyDropsTheReturn() = everyWay { continueInFinallyDropsTheReturnBody() }

private suspend fun continueInFinallyDropsTheReturnBody(): Int {
    for (i in 1..2) {
        try {
            return later(i)
        } finally {
            if (i == 1) continue
        }
    }
    return 0
}

// case: compiler/jumps-through-finally/inner-return-is-dropped-and-the-outer-stands
// tests: COMPILER-12
// steps: later 2; returns 1
// failing at 1: returns 1
fun innerReturnIsDroppedAndTheOuterStands() = everyWay { innerReturnIsDroppedAndTheOuterStandsBody() }

private suspend fun innerReturnIsDroppedAndTheOuterStandsBody(): Int {
    try {
        return 1
    } finally {
        while (true) {
            try {
                return later(2)
            } finally {
                break
            }
        }
    }
}
