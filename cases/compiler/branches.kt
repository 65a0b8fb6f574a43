// needs: core
package kcts.cases.compiler.branches

import kcts.*

// case: compiler/branches/if-condition
// tests: COMPILER-8
// steps: later true; note 1; returns 1
fun ifCondition() = everyWay { ifConditionBody() }

private suspend fun ifConditionBody(): Int = if (later(true)) note(1) else note(2)

// case: compiler/branches/if-then-suspends
// tests: COMPILER-8
// steps: note true; later 1; returns 11
fun ifThenSuspends() = everyWay { ifThenSuspendsBody() }

private suspend fun ifThenSuspendsBody(): Int {
    val x = if (note(true)) later(1) else 2
    return x + 10
}

// case: compiler/branches/if-else-suspends
// tests: COMPILER-8
// steps: note false; later 2; returns 12
fun ifElseSuspends() = everyWay { ifElseSuspendsBody() }

private suspend fun ifElseSuspendsBody(): Int {
    val x = if (note(false)) 1 else later(2)
    return x + 10
}

// case: compiler/branches/if-skips-the-suspension
// tests: COMPILER-8
// steps: note false; later 2; returns 2
fun ifSkipsTheSuspension() = everyWay { ifSkipsTheSuspensionBody() }

private suspend fun ifSkipsTheSuspensionBody(): Int {
    if (note(false)) later(1)
    return later(2)
}

// case: compiler/branches/if-both-suspend
// tests: COMPILER-8
// steps: later false; later 2; note 3; returns 3
fun ifBothSuspend() = everyWay {
    if (later(false)) later(1) else later(2)
    note(3)
}

// case: compiler/branches/else-if-conditions
// tests: COMPILER-8
// steps: later 1; later 2; returns "b"
fun elseIfConditions() = everyWay { elseIfConditionsBody() }

private suspend fun elseIfConditionsBody(): String {
    return if (later(1) == 0) "a" else if (later(2) == 2) "b" else if (later(3) == 3) "c" else "d"
}

// case: compiler/branches/if-in-a-condition
// tests: COMPILER-8
// steps: later true; later false; returns "no"
fun ifInACondition() = everyWay { ifInAConditionBody() }

private suspend fun ifInAConditionBody(): String = if (if (later(true)) later(false) else later(true)) "yes" else "no"

// case: compiler/branches/if-with-an-operand-pending
// tests: COMPILER-8
// steps: note 10; later true; later 1; returns 9
fun ifWithAnOperandPending() = everyWay { ifWithAnOperandPendingBody() }

private suspend fun ifWithAnOperandPendingBody(): Int = note(10) - (if (later(true)) later(1) else 2)

// case: compiler/branches/if-branches-of-different-types
// tests: COMPILER-8
// steps: note true; later 1; returns 1
fun ifBranchesOfDifferentTypes() = everyWay { ifBranchesOfDifferentTypesBody() }

private suspend fun ifBranchesOfDifferentTypesBody(): Any {
    val x: Any = if (note(true)) later(1) else later("a")
    return x
}

// case: compiler/branches/if-assigns-a-val-in-each-branch
// tests: COMPILER-8
// steps: note false; later 2; later 0; returns 2
fun ifAssignsAValInEachBranch() = everyWay { ifAssignsAValInEachBranchBody() }

private suspend fun ifAssignsAValInEachBranchBody(): Int {
    val x: Int
    if (note(false)) x = later(1) else x = later(2)
    later(0)
    return x
}

// case: compiler/branches/when-subject-is-evaluated-once
// tests: COMPILER-8
// steps: later 3; returns "three"
fun whenSubjectIsEvaluatedOnce() = everyWay { whenSubjectIsEvaluatedOnceBody() }

private suspend fun whenSubjectIsEvaluatedOnceBody(): String {
    return when (later(3)) {
        1 -> "one"
        2 -> "two"
        3 -> "three"
        else -> "many"
    }
}

// case: compiler/branches/when-branch-does-not-fall-through
// tests: COMPILER-8
// steps: note 1; later "one"; returns "done"
fun whenBranchDoesNotFallThrough() = everyWay { whenBranchDoesNotFallThroughBody() }

private suspend fun whenBranchDoesNotFallThroughBody(): String {
    when (note(1)) {
        0 -> later("none")
        1 -> later("one")
        2 -> later("two")
        else -> later("many")
    }
    return "done"
}

// case: compiler/branches/when-conditions-in-order
// tests: COMPILER-8
// steps: later false; later true; returns "b"
fun whenConditionsInOrder() = everyWay { whenConditionsInOrderBody() }

private suspend fun whenConditionsInOrderBody(): String {
    return when {
        later(false) -> "a"
        later(true) -> "b"
        later(true) -> "c"
        else -> "d"
    }
}

// case: compiler/branches/when-subject-waits-for-its-conditions
// tests: COMPILER-8
// steps: note 2; later 1; later 2; returns "b"
fun whenSubjectWaitsForItsConditions() = everyWay { whenSubjectWaitsForItsConditionsBody() }

private suspend fun whenSubjectWaitsForItsConditionsBody(): String {
    return when (note(2)) {
        later(1) -> "a"
        later(2) -> "b"
        else -> "c"
    }
}

// case: compiler/branches/when-subject-variable-is-changed
// tests: COMPILER-8
// steps: later 2; returns "old"
fun whenSubjectVariableIsChanged() = everyWay { whenSubjectVariableIsChangedBody() }

private suspend fun whenSubjectVariableIsChangedBody(): String {
    var x = 1
    return when (x) {
        later(++x) -> "new"
        1 -> "old"
        else -> "neither"
    }
}

// case: compiler/branches/when-alternatives-stop-at-a-match
// tests: COMPILER-8
// steps: later 1; later 2; returns "found"
fun whenAlternativesStopAtAMatch() = everyWay { whenAlternativesStopAtAMatchBody() }

private suspend fun whenAlternativesStopAtAMatchBody(): String {
    return when (2) {
        later(1), later(2), later(3) -> "found"
        else -> "missing"
    }
}

// case: compiler/branches/when-on-a-string
// tests: COMPILER-8
// steps: later "BB"; later 2; returns 2
fun whenOnAString() = everyWay { whenOnAStringBody() }

private suspend fun whenOnAStringBody(): Int {
    return when (later("BB")) {
        "Aa" -> later(1) // The two strings have the same hash code.
        "BB" -> later(2)
        else -> later(3)
    }
}

// case: compiler/branches/when-on-a-range
// tests: COMPILER-8
// steps: later 1; later 6; returns "high"
fun whenOnARange() = everyWay { whenOnARangeBody() }

private suspend fun whenOnARangeBody(): String {
    val x = 7
    return when (x) {
        in 0..later(1) -> "low"
        !in 0..later(6) -> "high"
        else -> "middle"
    }
}

// case: compiler/branches/when-declares-its-subject
// tests: COMPILER-8
// steps: later 2; later 10; returns 12
fun whenDeclaresItsSubject() = everyWay { whenDeclaresItsSubjectBody() }

private suspend fun whenDeclaresItsSubjectBody(): Int {
    return when (val x = later(2)) {
        1 -> 0
        else -> later(10) + x
    }
}

private enum class Side { LEFT, RIGHT }

// case: compiler/branches/when-on-an-enum
// tests: COMPILER-8 enums
// steps: later RIGHT; later 2; returns 2
fun whenOnAnEnum() = everyWay { whenOnAnEnumBody() }

private suspend fun whenOnAnEnumBody(): Int {
    return when (later(Side.RIGHT)) {
        Side.LEFT -> later(1)
        Side.RIGHT -> later(2)
    }
}

// case: compiler/branches/when-without-a-match
// tests: COMPILER-8
// steps: later 3; returns "done"
fun whenWithoutAMatch() = everyWay {
    when (later(3)) {
        1 -> later("one")
        2 -> later("two")
    }
    "done"
}

// case: compiler/branches/when-with-an-operand-pending
// tests: COMPILER-8
// steps: note 10; note 2; later 2; returns 8
fun whenWithAnOperandPending() = everyWay { whenWithAnOperandPendingBody() }

private suspend fun whenWithAnOperandPendingBody(): Int {
    return note(10) - when (note(2)) {
        1 -> 1
        2 -> later(2)
        else -> throw failure("own")
    }
}
