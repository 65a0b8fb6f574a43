// The capabilities of adapter_flows.h.
@file:JvmName("Entries")
@file:JvmMultifileClass
@file:OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)
@file:Suppress("UNCHECKED_CAST")

package kcts.jni

import kotlin.coroutines.CoroutineContext
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private typealias Test = suspend (Any?) -> Boolean
private typealias ToFlow = suspend (Any?) -> Flow<Any?>
private typealias Reaction = suspend (Any?, Any?) -> Unit
private typealias Binary = suspend (Any?, Any?) -> Any?

private fun collectorOf(action: Any): FlowCollector<Any?> = FlowCollector(action as Action)

private fun scopeOf(context: CoroutineContext?): CoroutineScope =
    object : CoroutineScope {
        override val coroutineContext = context.orEmpty()
    }

fun flows_flow(block: Any): Any? = flow<Any?>(block as Action)

fun flows_flow_of(values: Long, count: Long): Any? = flowOf(*handles<Any?>(values, count).toTypedArray())

suspend fun flows_collect(flow: Flow<Any?>, action: Any) = flow.collect(collectorOf(action))

suspend fun flows_emit(collector: FlowCollector<Any?>, value: Any?) = collector.emit(value)

suspend fun flows_first(flow: Flow<Any?>, predicate: Any?): Any? =
    if (predicate == null) flow.first() else flow.first(predicate as Test)

fun flows_launch_in(flow: Flow<Any?>, context: CoroutineContext?): Any? = flow.launchIn(scopeOf(context))

fun flows_transform(flow: Flow<Any?>, transform: Any): Any? = flow.transform<Any?, Any?>(transform as Reaction)

fun flows_map(flow: Flow<Any?>, transform: Any): Any? = flow.map(transform as Unary)

fun flows_filter(flow: Flow<Any?>, predicate: Any): Any? = flow.filter(predicate as Test)

fun flows_on_each(flow: Flow<Any?>, action: Any): Any? = flow.onEach(action as Action)

fun flows_take(flow: Flow<Any?>, count: Long): Any? = flow.take(count.toInt())

fun flows_take_while(flow: Flow<Any?>, predicate: Any): Any? = flow.takeWhile(predicate as Test)

fun flows_cancellable(flow: Flow<Any?>): Any? = flow.cancellable()

fun flows_on_start(flow: Flow<Any?>, action: Any): Any? = flow.onStart(action as Action)

fun flows_on_completion(flow: Flow<Any?>, action: Any): Any? = flow.onCompletion(action as Reaction)

fun flows_catching(flow: Flow<Any?>, action: Any): Any? = flow.catch(action as Reaction)

fun flows_retry(flow: Flow<Any?>, retries: Long, predicate: Any): Any? = flow.retry(retries, predicate as Test)

fun flows_retry_when(flow: Flow<Any?>, predicate: Any): Any? =
    flow.retryWhen(predicate as suspend FlowCollector<Any?>.(Throwable, Long) -> Boolean)

fun channel_flows_channel_flow(block: Any): Any? = channelFlow<Any?>(block as Action)

fun channel_flows_callback_flow(block: Any): Any? = callbackFlow<Any?>(block as Action)

fun channel_flows_flow_on(flow: Flow<Any?>, context: CoroutineContext?): Any? = flow.flowOn(context.orEmpty())

fun channel_flows_buffer(flow: Flow<Any?>, capacity: Long, overflow: Long): Any? =
    flow.buffer(capacity.toInt(), policy(overflow))

fun channel_flows_conflate(flow: Flow<Any?>): Any? = flow.conflate()

fun channel_flows_receive_as_flow(channel: Channel<Any?>): Any? = channel.receiveAsFlow()

fun channel_flows_consume_as_flow(channel: Channel<Any?>): Any? = channel.consumeAsFlow()

fun channel_flows_produce_in(flow: Flow<Any?>, context: CoroutineContext?): Any? = flow.produceIn(scopeOf(context))

fun merged_flows_merge(flows: Long, count: Long): Any? = handles<Flow<Any?>>(flows, count).merge()

fun merged_flows_flat_map_concat(flow: Flow<Any?>, transform: Any): Any? = flow.flatMapConcat(transform as ToFlow)

fun merged_flows_flat_map_merge(flow: Flow<Any?>, concurrency: Long, transform: Any): Any? =
    flow.flatMapMerge(concurrency.toInt(), transform as ToFlow)

fun merged_flows_transform_latest(flow: Flow<Any?>, transform: Any): Any? =
    flow.transformLatest<Any?, Any?>(transform as Reaction)

suspend fun merged_flows_collect_latest(flow: Flow<Any?>, action: Any) = flow.collectLatest(action as Action)

fun merged_flows_zip(first: Flow<Any?>, second: Flow<Any?>, transform: Any): Any? =
    first.zip(second, transform as Binary)

fun merged_flows_combine(first: Flow<Any?>, second: Flow<Any?>, transform: Any): Any? =
    first.combine(second, transform as Binary)

fun timed_flows_debounce(flow: Flow<Any?>, milliseconds: Long): Any? = flow.debounce(milliseconds)

fun timed_flows_sample(flow: Flow<Any?>, milliseconds: Long): Any? = flow.sample(milliseconds)

fun timed_flows_timeout(flow: Flow<Any?>, milliseconds: Long): Any? = flow.timeout(milliseconds.milliseconds)

fun shared_flows_shared_new(replay: Long, extra_capacity: Long, overflow: Long): Any? =
    MutableSharedFlow<Any?>(replay.toInt(), extra_capacity.toInt(), policy(overflow))

suspend fun shared_flows_emit(flow: Flow<Any?>, value: Any?) = (flow as MutableSharedFlow).emit(value)

fun shared_flows_try_emit(flow: Flow<Any?>, value: Any?): Any? = (flow as MutableSharedFlow).tryEmit(value)

fun shared_flows_replay_cache(flow: Flow<Any?>): Any? = (flow as SharedFlow).replayCache

fun shared_flows_reset_replay_cache(flow: Flow<Any?>): Any? = (flow as MutableSharedFlow).resetReplayCache()

fun shared_flows_subscription_count(flow: Flow<Any?>): Any? = (flow as MutableSharedFlow).subscriptionCount

fun shared_flows_on_subscription(flow: Flow<Any?>, action: Any): Any? =
    (flow as SharedFlow).onSubscription(action as Action)

fun state_flows_state_new(initial: Any?): Any? = MutableStateFlow(initial)

fun state_flows_value(flow: Flow<Any?>): Any? = (flow as StateFlow).value

fun state_flows_set_value(flow: Flow<Any?>, value: Any?): Any? = run { (flow as MutableStateFlow).value = value }

fun state_flows_compare_and_set(flow: Flow<Any?>, expected: Any?, value: Any?): Any? =
    (flow as MutableStateFlow).compareAndSet(expected, value)

fun state_flows_update(flow: Flow<Any?>, function: Long): Any? =
    (flow as MutableStateFlow).update { lambda_call(function, it) }

fun sharing_eagerly(): Any? = SharingStarted.Eagerly

fun sharing_lazily(): Any? = SharingStarted.Lazily

fun sharing_while_subscribed(stop_timeout: Long, replay_expiration: Long): Any? =
    SharingStarted.WhileSubscribed(stop_timeout, replay_expiration)

fun sharing_share_in(flow: Flow<Any?>, context: CoroutineContext?, started: SharingStarted, replay: Long): Any? =
    flow.shareIn(scopeOf(context), started, replay.toInt())

fun sharing_state_in(flow: Flow<Any?>, context: CoroutineContext?, started: SharingStarted, initial: Any?): Any? =
    flow.stateIn(scopeOf(context), started, initial)

suspend fun sharing_state_in_first(flow: Flow<Any?>, context: CoroutineContext?): Any? = flow.stateIn(scopeOf(context))
