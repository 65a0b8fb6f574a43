// needs: core dispatchers jobs builders lists flows shared-flows state-flows
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.sweep

import kotlinx.coroutines.*
import kotlinx.coroutines.channels.BufferOverflow
import kotlinx.coroutines.flow.*

private suspend fun Move.subscribe(flow: Flow<Int?>, isSlow: Boolean = false) = flow.collect {
    tell(it)
    if (isSlow) hold()
}

private fun Player.subscriberOperations(flow: () -> MutableSharedFlow<Int?>) {
    acts("count") { flow().subscriptionCount.value }
    calls("collect-count") { subscribe(flow().subscriptionCount) }
}

fun Player.sharedFlowOperations() {
    lateinit var flow: MutableSharedFlow<Int?>
    subscriberOperations { flow }
    makes("shared") { flow = MutableSharedFlow(a, b) }
    makes("shared-drop-oldest") { flow = MutableSharedFlow(a, b, BufferOverflow.DROP_OLDEST) }
    makes("shared-drop-latest") { flow = MutableSharedFlow(a, b, BufferOverflow.DROP_LATEST) }
    calls("emit") { flow.emit(number) }
    acts("try-emit") { flow.tryEmit(number) }
    acts("try-emit-null") { flow.tryEmit(null) }
    calls("collect") { subscribe(flow) }
    calls("collect-slowly") { subscribe(flow, isSlow = true) }
    calls("collect-own") { subscribe(flow.onSubscription { tell(flow.tryEmit(number)) }) }
    acts("replay-cache") { flow.replayCache.forEach { tell(it) } }
    acts("reset-replay-cache") { flow.resetReplayCache() }
}

/** Its values are 1, 2, and null for 0. */
fun Player.stateFlowOperations() {
    lateinit var flow: MutableStateFlow<Int?>
    fun valueOf(argument: Int) = argument.takeIf { it != 0 }
    subscriberOperations { flow }
    makes("state") { flow = MutableStateFlow(valueOf(a)) }
    acts("set") { flow.value = valueOf(a); Unit }
    calls("emit-state") { flow.emit(valueOf(a)) }
    acts("try-emit-state") { flow.tryEmit(valueOf(a)) }
    acts("compare-and-set") { flow.compareAndSet(valueOf(a), valueOf(b)) }
    acts("update") { flow.update { valueOf(((it ?: 0) + 1) % 3) } }
    acts("value") { flow.value }
    acts("state-cache") { flow.replayCache.forEach { tell(it) } }
    acts("reset-state") { flow.resetReplayCache() }
    calls("watch") { subscribe(flow) }
    calls("watch-slowly") { subscribe(flow, isSlow = true) }
}
