// needs: core sequences
package kcts.cases.sequence.inner_throws

import kcts.*
import kcts.cases.sequence.shared.*

/** Numbers the calls to both its methods, and throws at one of them. */
private class Inner(private val throwAt: Int) : Iterator<Int> {
    private var calls = 0

    override fun hasNext() = if (++calls == throwAt) throw failure("boom") else calls < 5

    override fun next() = if (++calls == throwAt) throw failure("boom") else calls
}

private fun throwsAt(call: Int) {
    val outer = iterator<Int> { logOutcome("yield-all") { yieldAll(Inner(call)) } }
    consume(outer, NEXT, NEXT, NEXT, HAS_NEXT)
}

// case: sequence/inner-throws/first-has-next-reaches-the-block
fun firstHasNextReachesTheBlock() = throwsAt(1)

// case: sequence/inner-throws/next-reaches-the-consumer
fun nextReachesTheConsumer() = throwsAt(2)

// case: sequence/inner-throws/later-has-next-reaches-the-consumer
fun laterHasNextReachesTheConsumer() = throwsAt(3)
