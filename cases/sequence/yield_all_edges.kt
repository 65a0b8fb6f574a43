// needs: core sequences
package kcts.cases.sequence.yield_all_edges

import kcts.*
import kcts.cases.sequence.shared.*

private fun counting(last: Int, failure: Throwable? = null) = sequence<Int?> {
    var counted = 0
    while (counted != last) {
        counted++
        yield(if (counted == 2) null else counted)
    }
    if (failure != null) throw failure
}

private fun joined(vararg parts: Sequence<Int?>) = iterator<Int?> { for (part in parts) yieldAll(part) }

// case: sequence/yield-all/of-empty-sequences-and-null
fun ofEmptySequencesAndNull() {
    val empty = counting(0)
    val iterator = joined(empty, counting(2), empty, empty, counting(1), empty)
    consume(iterator, HAS_NEXT, HAS_NEXT, NEXT, HAS_NEXT, HAS_NEXT, NEXT, NEXT, HAS_NEXT)
}

// case: sequence/yield-all/of-a-sequence-that-fails
fun ofASequenceThatFails() {
    val boom = failure("boom")
    consume(joined(counting(0, boom)), HAS_NEXT)
    consume(joined(counting(1, boom)), NEXT, HAS_NEXT)
    consume(joined(counting(1, boom)), NEXT, NEXT)
}

// case: sequence/yield-all/of-a-sequence-without-end
fun ofASequenceWithoutEnd() {
    val iterator = joined(counting(-1))
    repeat(4999) { iterator.next() }
    consume(iterator, NEXT)
}

// case: sequence/yield-all/of-a-used-iterator
fun ofAUsedIterator() {
    val inner = counting(3).iterator()
    consume(inner, NEXT, HAS_NEXT)
    consume(iterator<Int?> { yieldAll(inner) }, HAS_NEXT, HAS_NEXT, NEXT, NEXT, HAS_NEXT)
}
