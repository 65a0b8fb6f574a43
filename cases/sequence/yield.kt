// needs: core sequences
package kcts.cases.sequence.yield

import kcts.*
import kcts.cases.sequence.shared.*

private suspend fun SequenceScope<Int?>.yieldsNull() = yield(null)

// case: sequence/yield/runs-on-demand
fun runsOnDemand() {
    val iterator = iterator(oneTwo)
    log("made")
    consume(iterator, "hhnhnhh")
}

// case: sequence/yield/next-needs-no-has-next
fun nextNeedsNoHasNext() = consume(iterator(oneTwo), "nnnnh")

// case: sequence/yield/never-called
fun neverCalled() = consume(iterator<Int> { log("end") }, "hn")

// case: sequence/yield/null-from-a-function-reference
fun nullFromAFunctionReference() = consume(iterator(SequenceScope<Int?>::yieldsNull), "hhnh")

// case: sequence/yield/from-a-called-function
fun fromACalledFunction() {
    val iterator = iterator<Int> {
        oneTwo()
        yield(3)
    }
    consume(iterator, "nnnh")
}

// case: sequence/yield/each-iterator-starts-afresh
fun eachIteratorStartsAfresh() {
    val sequence = sequence(oneTwo)
    val first = sequence.iterator()
    val second = sequence.iterator()
    log("made")
    consume(first, "n")
    consume(second, "n")
    consume(first, "n")
}
