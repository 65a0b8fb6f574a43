// needs: core
// Other ways to write what the neighbouring files test, which a compiler lowers by other paths.
package kcts.cases.compiler.spellings

import kcts.*

// case: compiler/spellings/operators-of-primitives-by-name
// tests: COMPILER-1
// steps: note 7; later 2; later 5; later false; returns true
fun operatorsOfPrimitivesByName() = everyWay { operatorsOfPrimitivesByNameBody() }

private suspend fun operatorsOfPrimitivesByNameBody(): Boolean =
    note(7).minus(later(2)).equals(later(5)).and(later(false).not())

// case: compiler/spellings/operator-by-a-safe-call
// tests: COMPILER-7
// steps: later 1; later 2; later null; returns "3 null"
fun operatorByASafeCall() = everyWay { "${operatorByASafeCallBody(1)} ${operatorByASafeCallBody(null)}" }

private suspend fun operatorByASafeCallBody(n: Int?): Int? = later(n)?.plus(later(2))

// case: compiler/spellings/get-and-set-by-name
// tests: COMPILER-1 arrays
// steps: later 0; later 1; returns 7
fun getAndSetByName() = everyWay { getAndSetByNameBody() }

private suspend fun getAndSetByNameBody(): Int {
    val all = intArrayOf(5, 7)
    all.set(later(0), all.get(later(1)))
    return all.get(0)
}

// case: compiler/spellings/plus-assign-on-each-kind-of-list
// tests: COMPILER-4 collections
// steps: later 2; later 4; returns "[1, 2] [3, 4]"
fun plusAssignOnEachKindOfList() = everyWay { plusAssignOnEachKindOfListBody() }

private suspend fun plusAssignOnEachKindOfListBody(): String {
    var replaced = listOf(1)
    val changed = mutableListOf(3)
    replaced += later(2)
    changed += later(4)
    return "$replaced $changed"
}

private suspend fun joined(first: Int = note(1), vararg middle: Int, last: suspend () -> Int): String =
    "$first ${middle.size} ${last()}"

// case: compiler/spellings/default-named-array-and-trailing-lambda
// tests: COMPILER-2 arrays default-arguments named-arguments varargs
// steps: later 5; note 1; later 3; returns "1 2 3"
fun defaultNamedArrayAndTrailingLambda() = everyWay { joined(middle = intArrayOf(later(5), 6)) { later(3) } }

// With the continuation, this has one parameter more than an Int has bits to mark the defaults with.
private suspend fun firstAndLast(
    a0: Int = 1, a1: Int = 0, a2: Int = 0, a3: Int = 0, a4: Int = 0, a5: Int = 0, a6: Int = 0, a7: Int = 0,
    b0: Int = 0, b1: Int = 0, b2: Int = 0, b3: Int = 0, b4: Int = 0, b5: Int = 0, b6: Int = 0, b7: Int = 0,
    c0: Int = 0, c1: Int = 0, c2: Int = 0, c3: Int = 0, c4: Int = 0, c5: Int = 0, c6: Int = 0, c7: Int = 0,
    d0: Int = 0, d1: Int = 0, d2: Int = 0, d3: Int = 0, d4: Int = 0, d5: Int = 0, d6: Int = 0, d7: Int = 2,
): Int = later(a0) * 10 + d7

// case: compiler/spellings/defaults-of-32-parameters
// tests: COMPILER-2 default-arguments named-arguments
// steps: later 3; later 1; returns "32 14"
fun defaultsOf32Parameters() = everyWay { "${firstAndLast(3)} ${firstAndLast(d7 = 4)}" }

// case: compiler/spellings/for-reversed-indices
// tests: COMPILER-9 arrays progressions
// steps: later 1; later 0; returns "ba"
fun forReversedIndices() = everyWay { forReversedIndicesBody(arrayOf("a", "b")) }

private suspend fun forReversedIndicesBody(all: Array<String>): String {
    var text = ""
    for (i in all.indices.reversed()) text += all[later(i)]
    return text
}

// case: compiler/spellings/for-a-progression-in-a-variable
// tests: COMPILER-9 progressions
// steps: later 5; later 3; later 1; returns "done"
fun forAProgressionInAVariable() = everyWay { forAProgressionInAVariableBody(5 downTo 0 step 2) }

private suspend fun forAProgressionInAVariableBody(progression: IntProgression): String {
    for (i in progression) later(i)
    return "done"
}

// case: compiler/spellings/for-an-array-with-index
// tests: COMPILER-9 arrays collections destructuring
// steps: later 5000000000; later 7; returns "0:5000000000 1:7 "
fun forAnArrayWithIndex() = everyWay { forAnArrayWithIndexBody(longArrayOf(5000000000L, 7L)) }

private suspend fun forAnArrayWithIndexBody(all: LongArray): String {
    var text = ""
    for ((index, each) in all.withIndex()) text += "$index:${later(each)} "
    return text
}

// case: compiler/spellings/elvis-with-each-jump
// tests: COMPILER-10
// steps: later 1; later 2; later 3; later null; returns 2
fun elvisWithEachJump() = everyWay { elvisWithEachJumpBody() }

private suspend fun unless(absent: Int, n: Int): Int? = if (later(n) == absent) null else n

private suspend fun elvisWithEachJumpBody(): Int {
    var sum = 0
    for (i in 1..2) sum += unless(1, i) ?: continue
    while (true) sum += unless(3, 3) ?: break
    return later<Int?>(null) ?: return sum
}

// case: compiler/spellings/let-that-gives-null-runs-the-elvis-too
// tests: COMPILER-7 inline
// steps: later "a"; later null; later "b"; returns "b"
fun letThatGivesNullRunsTheElvisToo() = everyWay { letThatGivesNullRunsTheElvisTooBody() }

private suspend fun letThatGivesNullRunsTheElvisTooBody(): String =
    later<String?>("a")?.let { later<String?>(null) } ?: run { later("b") }

private suspend fun endsInLet(n: Int?) {
    n?.let { later(it) }
}

// case: compiler/spellings/unit-function-ends-in-a-safe-let
// tests: COMPILER-16 inline
// steps: later 1; returns "unit unit"
fun unitFunctionEndsInASafeLet() = everyWay { shown(endsInLet(1)) + " " + shown(endsInLet(null)) }

// case: compiler/spellings/unit-lambda-ends-in-a-when
// tests: COMPILER-16
// steps: later 1; later "b"; returns "unit unit unit"
fun unitLambdaEndsInAWhen() = everyWay {
    val action: suspend (Int) -> Unit = {
        when (it) {
            1 -> later(1)
            2 -> later("b")
        }
    }
    shown(action(1)) + " " + shown(action(2)) + " " + shown(action(3))
}

// case: compiler/spellings/unit-lambda-ends-in-a-try
// tests: COMPILER-16
// steps: later 1; returns "unit"
// failing at 1: later "handler"; returns "unit"
fun unitLambdaEndsInATry() = everyWay {
    val action: suspend () -> Unit = {
        try {
            later(1)
        } catch (e: Throwable) {
            later("handler")
        }
    }
    shown(action())
}

private suspend fun unitAsAnExpression(): Unit = later(Unit)

private suspend fun unitWrittenOut(early: Boolean): Unit {
    if (early) return unitAsAnExpression()
    later(1)
    return Unit
}

// case: compiler/spellings/unit-is-returned-explicitly
// tests: COMPILER-16
// steps: later unit; later 1; returns "unit unit"
fun unitIsReturnedExplicitly() = everyWay { shown(unitWrittenOut(true)) + " " + shown(unitWrittenOut(false)) }
