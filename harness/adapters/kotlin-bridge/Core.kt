// Exceptions, continuations, contexts and dispatchers.
@file:OptIn(ExperimentalCoroutinesApi::class, InternalCoroutinesApi::class)

package kcts.bridge

import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private typealias Waiting = CancellableContinuation<Any?>

private open class Dispatcher(private val methods: Arguments) : CoroutineDispatcher() {
    override fun isDispatchNeeded(context: CoroutineContext): Boolean = methods.get<Code?>(1)?.now(shown(context)) != false

    override fun dispatch(context: CoroutineContext, block: Runnable) {
        methods.code(0).now(shown(context), block)
    }
}

private class HookedDispatcher(private val methods: Arguments) : Dispatcher(methods), Delay {
    override fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>) {
        methods.code(2).now(timeMillis, continuation)
    }

    override fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle {
        val dispose = methods.code(3).now(timeMillis, block) as Code
        return DisposableHandle { dispose.now() }
    }
}

private class DispatcherOnOwnClock(methods: Arguments) : Dispatcher(methods), Delay by OwnClock

private fun exceptionOf(kind: String, message: String): Throwable =
    when (kind) {
        "illegal-argument" -> IllegalArgumentException(message)
        "illegal-state" -> IllegalStateException(message)
        "no-such-element" -> NoSuchElementException(message)
        "cancellation" -> CancellationException(message)
        else -> Throwable(message)
    }

internal fun addCore() {
    calls["core.exception_new"] = { exceptionOf(it[0], it[1]).apply { it.get<Throwable?>(2)?.let(::initCause) } }
    calls["exceptions.cause"] = { it.get<Throwable>(0).cause }
    calls["exceptions.suppressed"] = { it.get<Throwable>(0).suppressed.getOrNull(it.int(1)) }
    calls["equality.equals"] = { it.list[0] == it.list[1] }
    calls["equality.object_new"] = {
        object {
            override fun equals(other: Any?) = it.code(0).now() == true

            override fun hashCode() = 0
        }
    }
    addContinuations()
    addContexts()
    addDispatchers()
}

private fun addContinuations() {
    calls["core.continuation_new"] = { a ->
        Continuation<Any?>(a.context(0)) { a.code(1).now(it.getOrNull(), it.exceptionOrNull()) }
    }
    calls["core.resume_with"] = { it.get<Continuation<Any?>>(0).resumeWith(resultOf(it[1])) }
    calls["core.start_unintercepted_or_return"] = { a ->
        val function: suspend () -> Any? = { a.code(0)(a[1]) }
        function.startCoroutineUninterceptedOrReturn(a[2]).let { if (it === COROUTINE_SUSPENDED) Suspended else it }
    }
    awaits["core.suspend_unintercepted_or_return"] = { a ->
        suspendCoroutineUninterceptedOrReturn { frame -> a.code(0).now(frame).let { if (it === Suspended) COROUTINE_SUSPENDED else it } }
    }
    awaits["cancellable.suspend_cancellable_coroutine"] = { a -> suspendCancellableCoroutine { a.code(0).now(it) } }
    calls["cancellable.cancel"] = { it.get<Waiting>(0).cancel(it[1]) }
    calls["cancellable.invoke_on_cancellation"] = { a -> a.get<Waiting>(0).invokeOnCancellation { a.code(1).now(it) } }
    calls["cancellable.resume_undispatched"] = { a ->
        val dispatcher: CoroutineDispatcher = a[1]
        with(a.get<Waiting>(0)) {
            resultOf(a[2]).fold({ dispatcher.resumeUndispatched(it) }, { dispatcher.resumeUndispatchedWithException(it) })
        }
    }
    calls["cancellable.is_active"] = { it.get<Waiting>(0).isActive }
    calls["cancellable.is_completed"] = { it.get<Waiting>(0).isCompleted }
    calls["cancellable.is_cancelled"] = { it.get<Waiting>(0).isCancelled }
    calls["on-cancellation.resume"] = { a ->
        a.get<Waiting>(0).resume(a.list[1]) { cause, value, context -> a.code(2).now(cause, value, shown(context)) }
    }
}

private typealias Key = CoroutineContext.Key<CoroutineContext.Element>

private fun addContexts() {
    calls["context.empty"] = { EmptyCoroutineContext }
    calls["context.key_new"] = { object : Key {} }
    calls["context.element_new"] = { object : AbstractCoroutineContextElement(it[0]) {} }
    calls["context.context_of"] = { it.get<Continuation<*>>(0).context }
    calls["context.get"] = { it.context(0)[it.get<Key>(1)] }
    calls["context.plus"] = { it.context(0) + it.context(1) }
    calls["context.minus_key"] = { it.context(0).minusKey(it[1]) }
    calls["context.fold"] = { it.context(0).fold(it.list[1]) { sum, element -> it.code(2).now(sum, element) } }
    calls["context.equals"] = { it.context(0) == it.context(1) }
    calls["interception.key"] = { ContinuationInterceptor }
    calls["naming.name_new"] = { CoroutineName(it[0]) }
    calls["naming.has_name"] = { it.context(0)[CoroutineName]?.name == it.list[1] }
}

private fun addDispatchers() {
    calls["dispatchers.dispatcher_new"] = { if (hasOwnClock) DispatcherOnOwnClock(it) else Dispatcher(it) }
    calls["dispatchers.run"] = { it.get<Runnable>(0).run() }
    calls["dispatchers.unconfined"] = { Dispatchers.Unconfined }
    calls["dispatchers.dispatch"] = { it.get<CoroutineDispatcher>(0).dispatch(it.context(1), it[2]) }
    calls["delay.dispatcher_new"] = { HookedDispatcher(it) }
    calls["parallelism.limited"] = { it.get<CoroutineDispatcher>(0).limitedParallelism(it.int(1)) }
    awaits["dispatchers.yield"] = { yield() }
}
