// Flows.
@file:OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)
@file:Suppress("UNCHECKED_CAST")

package kcts.bridge

import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun Arguments.flow(index: Int = 0): Flow<Any?> = this[index]

private fun Arguments.shared(): MutableSharedFlow<Any?> = this[0]

private fun Arguments.state(): MutableStateFlow<Any?> = this[0]

private fun Arguments.test(index: Int): suspend (Any?) -> Boolean = { code(index)(it) as Boolean }

private fun Arguments.toFlow(index: Int): suspend (Any?) -> Flow<Any?> = { code(index)(it) as Flow<Any?> }

private fun Arguments.inScope(): CoroutineScope =
    object : CoroutineScope {
        override val coroutineContext = scope(1)
    }

internal fun addFlows() {
    calls["flows.flow"] = { flow<Any?> { it.code(0)(this) } }
    calls["flows.flow_of"] = { flowOf(*it.get<List<Any?>>(0).toTypedArray()) }
    awaits["flows.collect"] = { a -> a.flow().collect { a.code(1)(it) } }
    awaits["flows.emit"] = { it.get<FlowCollector<Any?>>(0).emit(it[1]) }
    awaits["flows.first"] = { if (it.list[1] == null) it.flow().first() else it.flow().first(it.test(1)) }
    calls["flows.launch_in"] = { it.flow().launchIn(it.inScope()) }
    calls["flows.transform"] = { a -> a.flow().transform<Any?, Any?> { a.code(1)(this, it) } }
    calls["flows.map"] = { a -> a.flow().map { a.code(1)(it) } }
    calls["flows.filter"] = { it.flow().filter(it.test(1)) }
    calls["flows.on_each"] = { a -> a.flow().onEach { a.code(1)(it) } }
    calls["flows.take"] = { it.flow().take(it.int(1)) }
    calls["flows.take_while"] = { it.flow().takeWhile(it.test(1)) }
    calls["flows.cancellable"] = { it.flow().cancellable() }
    calls["flows.on_start"] = { it.flow().onStart { it.code(1)(this) } }
    calls["flows.on_completion"] = { a -> a.flow().onCompletion { a.code(1)(this, it) } }
    calls["flows.catching"] = { a -> a.flow().catch { a.code(1)(this, it) } }
    calls["flows.retry"] = { it.flow().retry(it[1], it.test(2)) }
    calls["flows.retry_when"] = { it.flow().retryWhen { cause, attempt -> it.code(1)(this, cause, attempt) as Boolean } }

    calls["channel-flows.channel_flow"] = { channelFlow<Any?> { it.code(0)(this) } }
    calls["channel-flows.callback_flow"] = { callbackFlow<Any?> { it.code(0)(this) } }
    calls["channel-flows.flow_on"] = { it.flow().flowOn(it.context(1)) }
    calls["channel-flows.buffer"] = { it.flow().buffer(it.int(1), it.overflow(2)) }
    calls["channel-flows.conflate"] = { it.flow().conflate() }
    calls["channel-flows.receive_as_flow"] = { it.channel().receiveAsFlow() }
    calls["channel-flows.consume_as_flow"] = { it.channel().consumeAsFlow() }
    calls["channel-flows.produce_in"] = { it.flow().produceIn(it.inScope()) }

    calls["merged-flows.merge"] = { it.get<List<Flow<Any?>>>(0).merge() }
    calls["merged-flows.flat_map_concat"] = { it.flow().flatMapConcat(it.toFlow(1)) }
    calls["merged-flows.flat_map_merge"] = { it.flow().flatMapMerge(it.int(1), it.toFlow(2)) }
    calls["merged-flows.transform_latest"] = { a -> a.flow().transformLatest<Any?, Any?> { a.code(1)(this, it) } }
    awaits["merged-flows.collect_latest"] = { a -> a.flow().collectLatest { a.code(1)(it) } }
    calls["merged-flows.zip"] = { it.flow().zip(it.flow(1)) { first, second -> it.code(2)(first, second) } }
    calls["merged-flows.combine"] = { it.flow().combine(it.flow(1)) { first, second -> it.code(2)(first, second) } }
    calls["timed-flows.debounce"] = { it.flow().debounce(it.get<Long>(1)) }
    calls["timed-flows.sample"] = { it.flow().sample(it.get<Long>(1)) }
    calls["timed-flows.timeout"] = { it.flow().timeout(it.get<Long>(1).milliseconds) }

    calls["shared-flows.shared_new"] = { MutableSharedFlow<Any?>(it.int(0), it.int(1), it.overflow(2)) }
    awaits["shared-flows.emit"] = { it.shared().emit(it[1]) }
    calls["shared-flows.try_emit"] = { it.shared().tryEmit(it[1]) }
    calls["shared-flows.replay_cache"] = { it.get<SharedFlow<*>>(0).replayCache }
    calls["shared-flows.reset_replay_cache"] = { it.shared().resetReplayCache() }
    calls["shared-flows.subscription_count"] = { it.shared().subscriptionCount }
    calls["shared-flows.on_subscription"] = { it.get<SharedFlow<Any?>>(0).onSubscription { it.code(1)(this) } }
    calls["state-flows.state_new"] = { MutableStateFlow<Any?>(it[0]) }
    calls["state-flows.value"] = { it.get<StateFlow<*>>(0).value }
    calls["state-flows.set_value"] = { it.state().value = it[1] }
    calls["state-flows.compare_and_set"] = { it.state().compareAndSet(it[1], it[2]) }
    calls["state-flows.update"] = { a -> a.state().update { a.code(1).now(it) } }
    calls["sharing.eagerly"] = { SharingStarted.Eagerly }
    calls["sharing.lazily"] = { SharingStarted.Lazily }
    calls["sharing.while_subscribed"] = { SharingStarted.WhileSubscribed(it.get<Long>(0), it[1]) }
    calls["sharing.share_in"] = { it.flow().shareIn(it.inScope(), it[2], it.int(3)) }
    calls["sharing.state_in"] = { it.flow().stateIn(it.inScope(), it[2], it[3]) }
    awaits["sharing.state_in_first"] = { it.flow().stateIn(it.inScope()) }
}
