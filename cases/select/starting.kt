// needs: core context dispatchers jobs builders job-helpers channels select
package kcts.cases.select.starting

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

// case: select/starting/makes-two-clauses-ready
fun makesTwoClausesReady() {
    val first = Channel<Int>(1)
    val second = Channel<Int>(1)
    val job = CaseScope(Dispatchers.Unconfined).launch(start = CoroutineStart.LAZY) {
        first.send(1)
        second.send(2)
        awaitCancellation()
    }
    calls("select") {
        select {
            first.onReceive { it }
            second.onReceive { it }
            job.onJoin { 3 }
        }
    }
    runAll()
    logChannelResult("first", first.tryReceive())
    logChannelResult("second", second.tryReceive())
    job.cancel()
}
