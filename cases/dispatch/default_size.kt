// needs: core create threads executors timers
package kcts.cases.dispatch.defaultSize

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlinx.coroutines.*

// case: dispatch/default/has-no-more-threads-than-cores
fun defaultHasNoMoreThreadsThanCores() {
    val limit = maxOf(processors(), 2)
    var begun = 0
    var ended = 0
    repeat(limit + 1) {
        startQuietly(Dispatchers.Default) {
            if (locked { ++begun } == 2) signal("busy")
            awaitSignal("go")
            if (locked { ++ended } == limit + 1) signal("done")
        }
    }
    awaitSignal("busy")
    waitAtMost(20) { begun > limit }
    log("one-waits", locked { begun } <= limit)
    signal("go")
    awaitSignal("done")
}
