// needs: core sequences
package kcts.cases.sequence.shared

import kcts.*

const val HAS_NEXT = 1
const val NEXT = 2

/** Makes the calls, and logs each outcome. */
fun consume(iterator: Iterator<Any?>, vararg calls: Int) {
    for (call in calls) {
        if (call == HAS_NEXT) logResult("has-next") { iterator.hasNext() } else logResult("next") { iterator.next() }
    }
}

val oneTwo: suspend SequenceScope<Int>.() -> Unit = {
    log("block", 1)
    yield(1)
    log("block", 2)
    yield(2)
    log("end")
}
