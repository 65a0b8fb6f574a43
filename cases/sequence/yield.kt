// needs: core sequences
package kcts.cases.sequence.yield

import kcts.*
import kcts.cases.sequence.shared.*

private suspend fun SequenceScope<Int?>.yieldsNull() = yield(null)

// case: sequence/yield/runs-on-demand
fun runsOnDemand() {
    val iterator = iterator(oneTwo)
    log("made")
    consume(iterator, HAS_NEXT, HAS_NEXT, NEXT, HAS_NEXT, NEXT, HAS_NEXT, HAS_NEXT)
}

// case: sequence/yield/next-needs-no-has-next
fun nextNeedsNoHasNext() = consume(iterator(oneTwo), NEXT, NEXT, NEXT, NEXT, HAS_NEXT)

// case: sequence/yield/never-called
fun neverCalled() = consume(iterator<Int> { log("end") }, HAS_NEXT, NEXT)

// case: sequence/yield/null-from-a-function-reference
fun nullFromAFunctionReference() = consume(iterator(SequenceScope<Int?>::yieldsNull), HAS_NEXT, HAS_NEXT, NEXT, HAS_NEXT)

// case: sequence/yield/from-a-called-function
fun fromACalledFunction() {
    val iterator = iterator<Int> {
        oneTwo()
        yield(3)
    }
    consume(iterator, NEXT, NEXT, NEXT, HAS_NEXT)
}

// case: sequence/yield/each-iterator-starts-afresh
fun eachIteratorStartsAfresh() {
    val sequence = sequence(oneTwo)
    val first = sequence.iterator()
    val second = sequence.iterator()
    log("made")
    consume(first, NEXT)
    consume(second, NEXT)
    consume(first, NEXT)
}
