// needs: core
package kcts.cases.compiler.loops

import kcts.*

// case: compiler/loops/while-body
// tests: COMPILER-9
// steps: later 0; later 1; returns 2
fun whileBody() = everyWay { whileBodyBody() }

private suspend fun whileBodyBody(): Int {
    var i = 0
    while (i < 2) i = later(i) + 1
    return i
}

// case: compiler/loops/while-condition
// tests: COMPILER-9
// steps: later 0; note 0; later 1; note 1; later 2; returns 2
fun whileCondition() = everyWay { whileConditionBody() }

private suspend fun whileConditionBody(): Int {
    var i = 0
    while (later(i) < 2) note(i++)
    return i
}

// case: compiler/loops/while-never-entered
// tests: COMPILER-9
// steps: later false; returns "done"
fun whileNeverEntered() = everyWay { whileNeverEnteredBody() }

private suspend fun whileNeverEnteredBody(): String {
    while (later(false)) later(1)
    return "done"
}

// case: compiler/loops/while-with-a-lazy-condition
// tests: COMPILER-9
// steps: later true; later true; returns 2
fun whileWithALazyCondition() = everyWay { whileWithALazyConditionBody() }

private suspend fun whileWithALazyConditionBody(): Int {
    var i = 0
    while (i < 2 && later(true)) i++
    return i
}

// case: compiler/loops/while-with-an-empty-body
// tests: COMPILER-9
// steps: later 1; later 2; returns 2
fun whileWithAnEmptyBody() = everyWay { whileWithAnEmptyBodyBody() }

private suspend fun whileWithAnEmptyBodyBody(): Int {
    var i = 0
    while (later(++i) < 2) {
    }
    return i
}

// case: compiler/loops/do-while-body
// tests: COMPILER-9 do-while
// steps: later 0; later 1; returns 2
fun doWhileBody() = everyWay { doWhileBodyBody() }

private suspend fun doWhileBodyBody(): Int {
    var i = 0
    do {
        later(i++)
    } while (i < 2)
    return i
}

// case: compiler/loops/do-while-condition-sees-the-bodys-local
// tests: COMPILER-9 do-while
// steps: later 2; later 2; returns 2
fun doWhileConditionSeesTheBodysLocal() = everyWay { doWhileConditionSeesTheBodysLocalBody() }

private suspend fun doWhileConditionSeesTheBodysLocalBody(): Int {
    var i = 0
    do {
        val next = ++i
    } while (later(2) > next)
    return i
}

// case: compiler/loops/do-while-assigns-what-is-read-after-it
// tests: COMPILER-9 do-while
// steps: note "old"; note "new"; later 0; returns "new"
fun doWhileAssignsWhatIsReadAfterIt() = everyWay { doWhileAssignsWhatIsReadAfterItBody() }

private suspend fun doWhileAssignsWhatIsReadAfterItBody(): String {
    var text = note("old")
    var done = false
    do {
        text = note("new")
        later(0)
        done = true
    } while (!done)
    return text
}

// case: compiler/loops/for-range
// tests: COMPILER-9
// steps: later 1; later 2; later 3; returns 6
fun forRange() = everyWay { forRangeBody() }

private suspend fun forRangeBody(): Int {
    var sum = 0
    for (i in 1..3) sum += later(i)
    return sum
}

// case: compiler/loops/for-bounds-are-evaluated-once
// tests: COMPILER-9
// steps: later 1; later 2; note 1; note 2; returns "done"
fun forBoundsAreEvaluatedOnce() = everyWay { forBoundsAreEvaluatedOnceBody() }

private suspend fun forBoundsAreEvaluatedOnceBody(): String {
    for (i in later(1)..later(2)) note(i)
    return "done"
}

// case: compiler/loops/for-bound-variable-is-changed
// tests: COMPILER-9
// steps: later 0; later 1; returns 4
fun forBoundVariableIsChanged() = everyWay { forBoundVariableIsChangedBody() }

private suspend fun forBoundVariableIsChangedBody(): Int {
    var end = 2
    for (i in 0 until end) {
        later(i)
        end += 1
    }
    return end
}

// case: compiler/loops/for-up-to-the-largest-int
// tests: COMPILER-9
// steps: later 2147483646; later 2147483647; returns "done"
fun forUpToTheLargestInt() = everyWay { forUpToTheLargestIntBody() }

private suspend fun forUpToTheLargestIntBody(): String {
    for (i in 2147483646..2147483647) later(i)
    return "done"
}

// case: compiler/loops/for-down-to
// tests: COMPILER-9 progressions
// steps: later 2; later 1; returns "done"
fun forDownTo() = everyWay { forDownToBody() }

private suspend fun forDownToBody(): String {
    for (i in 2 downTo 1) later(i)
    return "done"
}

// case: compiler/loops/for-step-suspends
// tests: COMPILER-9 progressions
// steps: later 3; later 1; later 4; returns "done"
fun forStepSuspends() = everyWay { forStepSuspendsBody() }

private suspend fun forStepSuspendsBody(): String {
    for (i in 1..6 step later(3)) later(i)
    return "done"
}

// case: compiler/loops/for-longs
// tests: COMPILER-9
// steps: later 5000000000; later 5000000001; returns "done"
fun forLongs() = everyWay { forLongsBody() }

private suspend fun forLongsBody(): String {
    for (i in 5000000000L..5000000001L) later(i)
    return "done"
}

// case: compiler/loops/for-chars-of-a-string
// tests: COMPILER-9 narrow-primitives
// steps: later a; later b; returns "ab"
fun forCharsOfAString() = everyWay { forCharsOfAStringBody() }

private suspend fun forCharsOfAStringBody(): String {
    var text = ""
    for (letter: Char in "ab") text += later(letter)
    return text
}

// case: compiler/loops/for-unsigned
// tests: COMPILER-9 unsigned
// steps: later 4294967294; later 4294967295; returns "done"
fun forUnsigned() = everyWay { forUnsignedBody() }

private suspend fun forUnsignedBody(): String {
    for (i in 4294967294u..4294967295u) later(i)
    return "done"
}

// case: compiler/loops/for-array-sees-a-changed-element
// tests: COMPILER-9 arrays
// steps: later 1; later 9; returns "done"
fun forArraySeesAChangedElement() = everyWay { forArraySeesAChangedElementBody() }

private suspend fun forArraySeesAChangedElementBody(): String {
    val all = intArrayOf(1, 2)
    for (each in all) all[1] = later(each) + 8
    return "done"
}

// case: compiler/loops/for-list
// tests: COMPILER-9 collections
// steps: later "a"; later "b"; returns "ab"
fun forList() = everyWay { forListBody() }

private suspend fun forListBody(): String {
    var text = ""
    for (each in listOf("a", "b")) text += later(each)
    return text
}

// case: compiler/loops/for-with-index
// tests: COMPILER-9 collections destructuring
// steps: later "a"; later "b"; returns "0a1b"
fun forWithIndex() = everyWay { forWithIndexBody() }

private suspend fun forWithIndexBody(): String {
    var text = ""
    for ((index, each) in listOf("a", "b").withIndex()) text += "$index" + later(each)
    return text
}

// case: compiler/loops/for-a-sequence-that-suspends-too
// tests: COMPILER-9 sequences
// steps: note 1; later 1; note 2; later 2; returns "done"
fun forASequenceThatSuspendsToo() = everyWay { forASequenceThatSuspendsTooBody() }

private suspend fun forASequenceThatSuspendsTooBody(): String {
    for (each in sequence { yield(note(1)); yield(note(2)) }) later(each)
    return "done"
}

// case: compiler/loops/nested
// tests: COMPILER-9
// steps: later 11; later 12; later 21; later 22; returns "done"
fun nested() = everyWay { nestedBody() }

private suspend fun nestedBody(): String {
    for (i in 1..2) for (j in 1..2) later(i * 10 + j)
    return "done"
}

// case: compiler/loops/suspends-in-one-iteration-only
// tests: COMPILER-9
// steps: note 1; later 2; note 3; returns 6
fun suspendsInOneIterationOnly() = everyWay { suspendsInOneIterationOnlyBody() }

private suspend fun suspendsInOneIterationOnlyBody(): Int {
    var sum = 0
    for (i in 1..3) sum += if (i == 2) later(i) else note(i)
    return sum
}

// case: compiler/loops/value-carried-to-the-next-iteration
// tests: COMPILER-9
// steps: note 0; later 1; note 1; later 2; returns "done"
fun valueCarriedToTheNextIteration() = everyWay { valueCarriedToTheNextIterationBody() }

private suspend fun valueCarriedToTheNextIterationBody(): String {
    var previous = 0
    for (i in 1..2) {
        note(previous)
        previous = i
        later(i)
    }
    return "done"
}

// case: compiler/loops/is-the-last-statement
// tests: COMPILER-9
// steps: later 1; later 2; returns unit
fun isTheLastStatement() = everyWay { for (i in 1..2) later(i) }

// case: compiler/loops/many-iterations-use-no-stack
// tests: COMPILER-9
// steps: later 0; returns 100000
fun manyIterationsUseNoStack() = everyWay { manyIterationsUseNoStackBody() }

private suspend fun manyIterationsUseNoStackBody(): Int {
    var sum = later(0)
    for (i in 1..100000) sum += one()
    return sum
}

private suspend fun one(): Int = 1
