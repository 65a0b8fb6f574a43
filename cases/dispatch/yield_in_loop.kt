// needs: core create dispatchers
package kcts.cases.dispatch.yieldInLoop

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: dispatch/yield/unconfined-alone-in-the-loop
fun yieldUnconfinedAloneInTheLoop() = startQuietly(Dispatchers.Unconfined) {
    startInPlace(Dispatchers.Unconfined, yieldingBlock("a", 2))
}

// case: dispatch/yield/unconfined-takes-turns
fun yieldUnconfinedTakesTurns() {
    startQuietly(Dispatchers.Unconfined) {
        startQuietly(Dispatchers.Unconfined, yieldingBlock("a", 4))
        startQuietly(Dispatchers.Unconfined, yieldingBlock("b", 2))
    }
    log("started")
}

// case: dispatch/yield/unconfined-lets-all-pass
fun yieldUnconfinedLetsAllPass() = startQuietly(Dispatchers.Unconfined) {
    startQuietly(Dispatchers.Unconfined, yieldingBlock("a", 2))
    startQuietly(Dispatchers.Unconfined) { log("b") }
    startQuietly(Dispatchers.Unconfined) { log("c") }
}

// case: dispatch/yield/unconfined-suspends-beside-another
fun yieldUnconfinedSuspendsBesideAnother() = startQuietly(Dispatchers.Unconfined) {
    startQuietly(Dispatchers.Unconfined) { log("b") }
    startInPlace(Dispatchers.Unconfined, yieldingBlock("a", 1))
}
