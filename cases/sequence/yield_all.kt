// needs: core sequences
package kcts.cases.sequence.yield_all

import kcts.*
import kcts.cases.sequence.shared.*

private class Counter(private val last: Int, private val logsCalls: Boolean = false) : Iterator<Int> {
    private var counted = 0

    override fun hasNext(): Boolean {
        if (logsCalls) log("inner-has-next")
        return counted != last
    }

    override fun next(): Int {
        if (logsCalls) log("inner-next")
        return ++counted
    }
}

private fun around(inner: Iterator<Int>) = iterator<Int> {
    yield(0)
    yieldAll(inner)
    log("after")
    yield(9)
}

// case: sequence/yield-all/between-yields
fun betweenYields() = consume(around(Counter(last = 2)), NEXT, NEXT, NEXT, NEXT, HAS_NEXT)

// case: sequence/yield-all/of-nothing
fun ofNothing() = consume(around(Counter(last = 0)), NEXT, NEXT, NEXT, NEXT, HAS_NEXT)

// case: sequence/yield-all/without-end
fun withoutEnd() = consume(around(Counter(last = -1)), NEXT, NEXT, NEXT, NEXT, HAS_NEXT)

// case: sequence/yield-all/asks-once-for-each-element
fun asksOnceForEachElement() = consume(around(Counter(last = 2, logsCalls = true)), NEXT, HAS_NEXT, HAS_NEXT, NEXT, HAS_NEXT, HAS_NEXT, NEXT, HAS_NEXT)

// case: sequence/yield-all/of-a-sequence-twice
fun ofASequenceTwice() {
    val inner = sequence(oneTwo)
    val outer = iterator<Int> {
        yieldAll(inner)
        yieldAll(inner)
    }
    consume(outer, NEXT, NEXT, NEXT, NEXT, HAS_NEXT)
}
