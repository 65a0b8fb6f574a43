// needs: core
// A compiler copies the inline functions of kotlinx.coroutines into their callers. These cases call
// functions of the same shapes in library.kt, so that they need only the standard library.
package kcts.cases.compiler.library_shapes

import kcts.*
import kcts.cases.compiler.library.*

// case: compiler/library-shapes/return-from-two-locks
// tests: COMPILER-29 default-arguments extensions inline other-module
// steps: later "nobody"; later "b"; later 1; note "b"; note "nobody"; returns 1
// failing at 2: note "nobody"; throws boom
// failing at 3: note "b"; note "nobody"; throws boom
fun returnFromTwoLocks() = everyWay { returnFromTwoLocksBody(LibraryLock({ later(it) }, { note(it) })) }

private suspend fun returnFromTwoLocksBody(lock: LibraryLock): Int =
    lock.libraryHolding { 10 + lock.libraryHolding("b") { if (later(1) == 1) return 1 else 2 } }

// case: compiler/library-shapes/each-return-from-a-consuming-loop
// tests: COMPILER-29 extensions inline labels operators other-module
// steps: later 1; later 10; later 2; later 20; note null; returns 2
// failing at 1, 2, 3, 4: note boom; throws boom
fun eachReturnFromAConsumingLoop() = everyWay {
    eachReturnFromAConsumingLoopBody(LibraryFeed({ later(it) < 9 }, { note(it) }))
}

private suspend fun eachReturnFromAConsumingLoopBody(feed: LibraryFeed): Int {
    feed.libraryDrain {
        if (later(it * 10) == 10) return@libraryDrain
        return it
    }
    return 0
}

// case: compiler/library-shapes/update-is-tried-again
// tests: COMPILER-29 extensions inline other-module
// steps: later 1; later 5; returns 50
fun updateIsTriedAgain() = everyWay {
    val cell = LibraryCell(1)
    cell.libraryChange {
        cell.content = 5
        later(it) * 10
    }
    cell.content
}

// case: compiler/library-shapes/suspend-lambda-inside-a-builder
// tests: COMPILER-29 inline other-module
// steps: later 1; note 2; later 3; returns 4
fun suspendLambdaInsideABuilder() = everyWay { suspendLambdaInsideABuilderBody() }

private suspend fun suspendLambdaInsideABuilderBody(): Int {
    val first = later(1)
    return first + libraryChoose<Int> {
        val second = note(2)
        chosen = { later(first + second) }
    }
}

// case: compiler/library-shapes/crossinline-inside-the-intrinsic
// tests: COMPILER-29 inline other-module
// steps: later 1; later 2; returns 12
fun crossinlineInsideTheIntrinsic() = everyWay {
    waitFor(1) * 10 + libraryWait<Int> { it.outcome = reachPoint(it.continuation, 2) }
}

private suspend fun waitFor(n: Int): Int = libraryWait { it.outcome = reachPoint(it.continuation, n) }

private fun oneAndTwo(): LibraryStream<Int> = libraryStream {
    put(1)
    put(2)
}

// case: compiler/library-shapes/transform-emits-twice-or-returns
// tests: COMPILER-29 extensions fun-interfaces inheritance inline labels local-classes other-module
// steps: later 1; later 2; later 20; later 21; returns "done"
fun transformEmitsTwiceOrReturns() = everyWay {
    val stream = oneAndTwo().libraryRework<Int, Int> {
        if (later(it) == 1) return@libraryRework
        put(it * 10)
        put(it * 10 + 1)
    }
    stream.pour { later(it) }
    "done"
}

// case: compiler/library-shapes/filter-then-map
// tests: COMPILER-29 extensions fun-interfaces inheritance inline labels local-classes other-module
// steps: later false; later true; later 2; later "<2>"; returns "done"
fun filterThenMap() = everyWay {
    oneAndTwo().libraryKeep { later(it > 1) }.libraryConvert { "<${later(it)}>" }.pour { later(it) }
    "done"
}

// case: compiler/library-shapes/filter-by-a-reified-type
// tests: COMPILER-29 extensions fun-interfaces inheritance inline labels local-classes other-module reified
// steps: later "a"; returns "done"
fun filterByAReifiedType() = everyWay {
    libraryStream<Any> { put(1); put("a") }.libraryKeepOfType<String>().pour { later(it) }
    "done"
}

// case: compiler/library-shapes/fold
// tests: COMPILER-29 extensions fun-interfaces inheritance inline local-classes other-module
// steps: later 1; later 2; returns 500000000012
fun foldCase() = everyWay { foldBody() }

private suspend fun foldBody(): Long =
    oneAndTwo().libraryGather(5000000000L) { digits, each -> digits * 10 + later(each) }

// case: compiler/library-shapes/collect-with-an-index
// tests: COMPILER-29 extensions fun-interfaces inheritance inline local-classes other-module
// steps: later 1; later 2; returns "0:1 1:2 "
fun collectWithAnIndex() = everyWay {
    var text = ""
    oneAndTwo().libraryCount { index, each -> text += "$index:${later(each)} " }
    text
}

// case: compiler/library-shapes/fold-inside-map
// tests: COMPILER-29 extensions fun-interfaces inheritance inline labels local-classes other-module
// steps: later 1; later 2; note 3; later 2; later 4; note 6; returns "done"
fun foldInsideMap() = everyWay {
    oneAndTwo().libraryConvert { a -> oneAndTwo().libraryGather(0) { sum, b -> sum + later(a * b) } }.pour { note(it) }
    "done"
}
