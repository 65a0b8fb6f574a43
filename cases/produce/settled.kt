// needs: core context dispatchers jobs builders channels produce
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.produce.settled

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: produce/settled/cancellation-comes-too-late
fun cancellationComesTooLate() {
    val parent = Job()
    val channel = CaseScope(scopeOf(parent)).produce<Int> { launch { log("child") } }
    val producer = parent.children.single()
    (channel as SendChannel<*>).invokeOnClose {
        parent.cancel()
        logJobState("closing", producer)
    }
    runAll()
    logJobState("after", producer)
}
