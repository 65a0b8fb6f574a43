// needs: core sequences
package kcts.cases.sequence.shared

import kcts.*

/** Calls hasNext() for each `h` in [calls] and next() for each `n`, and logs each outcome. */
fun consume(iterator: Iterator<Any?>, calls: String) {
    for (call in calls) {
        if (call == 'h') logResult("has-next") { iterator.hasNext() } else logResult("next") { iterator.next() }
    }
}

val oneTwo: suspend SequenceScope<Int>.() -> Unit = {
    log("block", 1)
    yield(1)
    log("block", 2)
    yield(2)
    log("end")
}
