// needs: core exceptions sequences
package kcts.cases.sequence.failing

import kcts.*
import kcts.cases.sequence.shared.*

private fun failing() = iterator<Int> {
    yield(1)
    throw failure("boom")
}

// case: sequence/block-throws/from-has-next
fun fromHasNext() = consume(failing(), NEXT, HAS_NEXT)

// case: sequence/block-throws/from-next
fun fromNext() = consume(failing(), NEXT, NEXT)

// case: sequence/block-throws/iterator-has-failed
fun iteratorHasFailed() {
    val iterator = failing()
    consume(iterator, NEXT, HAS_NEXT, HAS_NEXT, NEXT)
    runCatching { iterator.hasNext() }.onFailure { logMessage("message", it) }
}

// case: sequence/yield/block-cannot-consume-itself
fun blockCannotConsumeItself() {
    lateinit var itself: Iterator<Int>
    itself = iterator {
        consume(itself, HAS_NEXT, NEXT)
        yield(1)
    }
    consume(itself, NEXT, HAS_NEXT)
}

// case: sequence/block-throws/no-class-means-the-end
fun noClassMeansTheEnd() {
    consume(iterator<Int> { throw named("own", NoSuchElementException("own")) }, HAS_NEXT)
    consume(iterator<Int> { throw cancellation("own") }, HAS_NEXT)
}
