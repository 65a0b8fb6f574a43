// needs: core
// No log depends on whether a search stops at its first match, which the library does not promise.
package kcts.cases.compiler.standard_library

import kcts.*

private class Cell(var n: Int)

// case: compiler/standard-library/nested-receivers
// tests: COMPILER-26 inline
// steps: later 1; later "ab"; later 3; returns 6
fun nestedReceivers() = everyWay { nestedReceiversBody() }

private suspend fun nestedReceiversBody(): Int = with(Cell(later(1))) { later("ab").run { later(3) + length + n } }

// case: compiler/standard-library/take-if-and-take-unless
// tests: COMPILER-26 inline
// steps: later true; later true; returns "5000000000 null"
fun takeIfAndTakeUnless() = everyWay { takeIfAndTakeUnlessBody(5000000000L) }

private suspend fun takeIfAndTakeUnlessBody(n: Long): String =
    "${n.takeIf { later(true) }} ${n.takeUnless { later(true) }}"

// case: compiler/standard-library/run-initializes-a-val
// tests: COMPILER-26 inline
// steps: later 1; later 2; later 3; returns 4
fun runInitializesAVal() = everyWay {
    val first: Int
    run {
        first = later(1)
        later(2)
    }
    val add: suspend () -> Int = { later(3) + first }
    add()
}

// case: compiler/standard-library/also-swaps-two-variables
// tests: COMPILER-26 inline
// steps: later 1; returns "2 1"
fun alsoSwapsTwoVariables() = everyWay { alsoSwapsTwoVariablesBody() }

private suspend fun alsoSwapsTwoVariablesBody(): String {
    var a = 1
    var b = 2
    a = b.also { b = later(a) }
    return "$a $b"
}

// case: compiler/standard-library/for-each-with-each-return
// tests: COMPILER-27 arrays collections inline labels
// steps: later 1; later 2; later 3; later 4; returns 40
fun forEachWithEachReturn() = everyWay { forEachWithEachReturnBody() }

private suspend fun forEachWithEachReturnBody(): Int {
    run search@{
        listOf(1, 2, 9).forEach {
            if (later(it) == 1) return@forEach
            return@search
        }
    }
    intArrayOf(3, 4, 9).forEachIndexed { index, each -> if (later(each) == 4) return each * 10 * index }
    return 0
}

// case: compiler/standard-library/for-each-entry-of-a-map
// tests: COMPILER-26 collections destructuring inline
// steps: later "a"; later "b"; returns "a1b2"
fun forEachEntryOfAMap() = everyWay {
    var text = ""
    mapOf("a" to 1, "b" to 2).forEach { (key, value) -> text += later(key) + value }
    text
}

// case: compiler/standard-library/for-each-yields-in-a-sequence
// tests: COMPILER-26 collections inline sequences
// steps: later 10; later 11; later 20; later 21; returns "done"
fun forEachYieldsInASequence() = everyWay {
    sequence { listOf(10, 20).forEach { base -> repeat(2) { yield(base + it) } } }.forEach { later(it) }
    "done"
}

// case: compiler/standard-library/filter-then-map-not-null
// tests: COMPILER-26 collections inline
// steps: later false; later true; later true; later null; later "3"; returns "[3]"
fun filterThenMapNotNull() = everyWay { filterThenMapNotNullBody() }

private suspend fun filterThenMapNotNullBody(): String =
    listOf(1, 2, 3).filter { later(it > 1) }.mapNotNull { later(if (it == 2) null else "$it") }.toString()

// case: compiler/standard-library/map-inside-flat-map-returns-from-the-caller
// tests: COMPILER-27 collections inline
// steps: later 11; later 12; later 21; returns "found 2 1"
fun mapInsideFlatMapReturnsFromTheCaller() = everyWay { mapInsideFlatMapReturnsFromTheCallerBody() }

private suspend fun mapInsideFlatMapReturnsFromTheCallerBody(): String =
    "all " + listOf(1, 2).flatMap { a -> (1..2).map { b -> if (later(a * 10 + b) == 21) return "found $a $b" else b } }

// case: compiler/standard-library/any-inside-first-or-null
// tests: COMPILER-26 collections inline
// steps: later 11; later 12; later 21; later 22; returns 102
fun anyInsideFirstOrNull() = everyWay { anyInsideFirstOrNullBody() }

private suspend fun anyInsideFirstOrNullBody(): Int =
    100 + (listOf(1, 2).firstOrNull { a -> listOf(1, 2).any { b -> later(a * 10 + b) == 22 } } ?: 0)

// case: compiler/standard-library/all-in-a-loop-condition
// tests: COMPILER-26 collections inline
// steps: later 1; later 2; later 2; later 3; returns 1
fun allInALoopCondition() = everyWay { allInALoopConditionBody() }

private suspend fun allInALoopConditionBody(): Int {
    var rounds = 0
    while (listOf(1, 2).all { later(it + rounds) < 3 }) rounds++
    return rounds
}

// case: compiler/standard-library/sum-of-longs
// tests: COMPILER-26 collections inline
// steps: later 1; later 2; returns 15000000000
fun sumOfLongs() = everyWay { listOf(1, 2).sumOf { 5000000000L * later(it) } }

// case: compiler/standard-library/max-by-or-null
// tests: COMPILER-26 collections inline
// steps: later "a"; later "ccc"; later "bb"; returns "ccc"
fun maxByOrNullCase() = everyWay { maxByOrNullBody() }

private suspend fun maxByOrNullBody(): String? = listOf("a", "ccc", "bb").maxByOrNull { later(it).length }

// case: compiler/standard-library/group-by-with-two-lambdas
// tests: COMPILER-26 collections inline
// steps: later 1; later 1; returns "{1=[10, 30]}"
fun groupByWithTwoLambdas() = everyWay { listOf(1, 3).groupBy({ later(it % 2) }, { it * 10 }).toString() }

// case: compiler/standard-library/get-or-put-in-a-recursion
// tests: COMPILER-26 collections inline
// steps: later 1; later 2; returns "4 {0=1, 1=2, 2=4}"
fun getOrPutInARecursion() = everyWay {
    val known = mutableMapOf(0 to 1)
    "${power(2, known)} $known"
}

private suspend fun power(n: Int, known: MutableMap<Int, Int>): Int =
    known.getOrPut(n) { power(n - 1, known) + power(n - 1, known).also { later(n) } }

// case: compiler/standard-library/get-or-else-skips-its-lambda
// tests: COMPILER-26 collections inline
// steps: later 0; later 1; later 11; returns 18
fun getOrElseSkipsItsLambda() = everyWay { getOrElseSkipsItsLambdaBody(listOf(7)) }

private suspend fun getOrElseSkipsItsLambdaBody(all: List<Int>): Int =
    all.getOrElse(later(0)) { later(it + 10) } + all.getOrElse(later(1)) { later(it + 10) }

// case: compiler/standard-library/build-string-inside-build-list
// tests: COMPILER-26 collections inline
// steps: later "a"; later 1; later "c"; returns "[a, b1, c]"
fun buildStringInsideBuildList() = everyWay { buildStringInsideBuildListBody() }

private suspend fun buildStringInsideBuildListBody(): String = buildList {
    add(later("a"))
    add(buildString { append("b").append(later(size)) })
    add(later("c"))
}.toString()

// case: compiler/standard-library/lazy-message-of-require-and-check
// tests: COMPILER-26 inline
// steps: later true; later false; later "broken"; returns "broken"
fun lazyMessageOfRequireAndCheck() = everyWay {
    try {
        require(later(true)) { later("unreached") }
        check(later(false)) { later("broken") }
        "passed"
    } catch (e: IllegalStateException) {
        e.message
    }
}

// case: compiler/standard-library/array-constructor-inside-another
// tests: COMPILER-26 arrays
// steps: later 2; later 0; later 1; later 10; later 11; returns "1 10"
fun arrayConstructorInsideAnother() = everyWay { arrayConstructorInsideAnotherBody() }

private suspend fun arrayConstructorInsideAnotherBody(): String {
    val rows = Array(later(2)) { row -> LongArray(2) { column -> later(row * 10L + column) } }
    return "${rows[0][1]} ${rows[1][0]}"
}

private class Tagged(val tag: Int, val text: String)

// case: compiler/standard-library/loop-inside-a-constructors-argument
// tests: COMPILER-26 inline
// steps: note 1; later a; later b; returns "1 b"
fun loopInsideAConstructorsArgument() = everyWay {
    val made = Tagged(note(1), "ab".filter { later(it) != 'a' })
    "${made.tag} ${made.text}"
}

// case: compiler/standard-library/repeat-retries-run-catching
// tests: COMPILER-27 inline result
// steps: later 0; later 1; returns 1
// failing at 1: note boom; later 1; returns 1
// failing at 2: note boom; returns -1
fun repeatRetriesRunCatching() = everyWay { repeatRetriesRunCatchingBody() }

private suspend fun repeatRetriesRunCatchingBody(): Int {
    repeat(2) { attempt -> runCatching { if (later(attempt) == 1) return attempt }.onFailure { note(it) } }
    return -1
}

// case: compiler/standard-library/on-success-and-on-failure
// tests: COMPILER-26 inline result
// steps: later 1; later 2; returns 1
// failing at 1: later boom; returns null
fun onSuccessAndOnFailure() = everyWay { onSuccessAndOnFailureBody() }

private suspend fun onSuccessAndOnFailureBody(): Int? =
    runCatching { later(1) }.onSuccess { later(it + 1) }.onFailure { later(it) }.getOrNull()

// case: compiler/standard-library/map-catching-then-fold
// tests: COMPILER-26 inline result
// steps: note 10; later 1; later 2; later 3; returns 13
// failing at 2, 3: later boom; returns 9
fun mapCatchingThenFold() = everyWay { mapCatchingThenFoldBody() }

private suspend fun mapCatchingThenFoldBody(): Int =
    note(10) + later(1).runCatching { later(this + 1) }.mapCatching { later(it + 1) }.fold({ it }, { later(it); -1 })

// case: compiler/standard-library/get-or-else-returns-a-result
// tests: COMPILER-27 inline result
// steps: later 1; later 2; returns 2
// failing at 1: later "gives up"; returns boom
// failing at 2: returns boom
fun getOrElseReturnsAResult() = everyWay {
    val outcome = getOrElseReturnsAResultBody()
    outcome.exceptionOrNull() ?: outcome.getOrNull()
}

private suspend fun getOrElseReturnsAResultBody(): Result<Int> {
    val first = runCatching { later(1) }.getOrElse {
        later("gives up")
        return Result.failure(it)
    }
    return runCatching { later(first + 1) }
}
