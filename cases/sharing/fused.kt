// needs: core context dispatchers jobs channels flows channel-flows merged-flows shared-flows state-flows sharing
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.sharing.fused

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun fill(policy: BufferOverflow) {
    val sent = MutableStateFlow(0)
    val emits: suspend FlowCollector<Unit>.() -> Unit = {
        repeat(200) {
            emit(Unit)
            sent.update { it + 1 }
        }
    }
    val sends: suspend ProducerScope<Unit>.() -> Unit = {
        repeat(200) {
            send(Unit)
            sent.update { it + 1 }
        }
        Job().join()
    }
    val one = flowOf(Unit)
    val flows = listOf(
        channelFlow(sends),
        callbackFlow(sends),
        merge(flow(emits), flowOf()),
        one.flatMapMerge(2) { flow(emits) },
        one.transformLatest { emits() },
    )
    for ((place, flow) in flows.withIndex()) {
        // Kotlin/JVM never lets merge and flatMapMerge drop, as buffer/merged shows.
        if (policy != BufferOverflow.SUSPEND && place in 2..3) continue
        val job = Job()
        val scope = CaseScope(scopeOf(job))
        flow.buffer(1, policy).shareIn(scope, SharingStarted.Lazily, 0).onSubscription { Job().join() }.launchIn(scope)
        runAll()
        log("sent", sent.value)
        job.cancel()
        runAll()
        sent.value = 0
    }
}

// case: sharing/fused/both-buffers-fill
fun bothBuffersFill() = fill(BufferOverflow.SUSPEND)

// case: sharing/fused/dropping-buffer-never-waits
fun droppingBufferNeverWaits() = fill(BufferOverflow.DROP_OLDEST)
