// Jobs, builders and time.
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.bridge

import kotlin.time.Duration.Companion.nanoseconds
import kotlinx.coroutines.*

private fun Arguments.job(): Job = this[0]

private fun Arguments.deferred(): Deferred<*> = this[0]

private fun Arguments.block(index: Int): suspend CoroutineScope.() -> Any? = { code(index)(null) }

private fun Arguments.start(): CoroutineStart = CoroutineStart.valueOf(get<String>(1).uppercase())

internal fun addJobs() {
    calls["jobs.key"] = { Job }
    calls["jobs.job_new"] = { Job(it[0]) }
    calls["jobs.supervisor_new"] = { SupervisorJob(it[0]) }
    calls["jobs.non_cancellable"] = { NonCancellable }
    calls["jobs.exception_handler_new"] = {
        CoroutineExceptionHandler { context, exception -> it.code(0).now(shown(context), exception) }
    }
    calls["jobs.complete"] = { a -> a.get<CompletableJob>(0).run { a.get<Throwable?>(1)?.let(::completeExceptionally) ?: complete() } }
    calls["jobs.start"] = { it.job().start() }
    calls["jobs.cancel"] = { it.job().cancel(it.get<CancellationException?>(1)) }
    awaits["jobs.join"] = { it.job().join() }
    calls["jobs.invoke_on_completion"] = { a -> a.job().invokeOnCompletion { a.code(1).now(it) } }
    calls["jobs.dispose"] = { it.get<DisposableHandle>(0).dispose() }
    calls["jobs.for_each_child"] = { a -> a.job().children.toList().forEach { a.code(1).now(it) } }
    calls["jobs.ensure_active"] = { it.context(0).ensureActive() }
    calls["jobs.is_active"] = { it.job().isActive }
    calls["jobs.is_completed"] = { it.job().isCompleted }
    calls["jobs.is_cancelled"] = { it.job().isCancelled }
    calls["deferred.deferred_new"] = { CompletableDeferred<Any?>(it.get<Job?>(0)) }
    calls["deferred.complete_with"] = { it.get<CompletableDeferred<Any?>>(0).completeWith(resultOf(it[1])) }
    awaits["deferred.await"] = { it.deferred().await() }

    calls["builders.launch"] = { GlobalScope.launch(it.scope(0), it.start()) { it.code(2)(null) } }
    calls["builders.async"] = { GlobalScope.async(it.scope(0), it.start(), it.block(2)) }
    awaits["builders.coroutine_scope"] = { coroutineScope(it.block(0)) }
    awaits["builders.supervisor_scope"] = { supervisorScope(it.block(0)) }
    awaits["builders.with_context"] = { withContext(it.context(0), it.block(1)) }
    calls["uncaught.install"] = { a ->
        Thread.setDefaultUncaughtExceptionHandler(
            a.get<Code?>(0)?.let { Thread.UncaughtExceptionHandler { _, exception -> it.now(exception) } }
        )
    }

    awaits["job-helpers.await_all"] = { it.get<List<Deferred<*>>>(0).awaitAll() }
    awaits["job-helpers.join_all"] = { it.get<List<Job>>(0).joinAll() }
    awaits["job-helpers.await_cancellation"] = { awaitCancellation() }
    awaits["job-helpers.cancel_and_join"] = { it.job().cancelAndJoin() }
    calls["job-helpers.cancel_children"] = { it.job().cancelChildren(it.get<CancellationException?>(1)) }
    calls["job-helpers.get_completed"] = { it.deferred().getCompleted() }
    calls["job-helpers.get_completion_exception"] = { it.deferred().getCompletionExceptionOrNull() }
    calls["job-helpers.parent"] = { it.job().parent }
    calls["job-helpers.is_active"] = { it.context(0).isActive }

    awaits["delay.delay"] = { delay(it.get<Long>(0)) }
    awaits["timeouts.with_timeout"] = { withTimeout(it.get<Long>(0), it.block(1)) }
    awaits["timeouts.with_timeout_or_null"] = { withTimeoutOrNull(it.get<Long>(0), it.block(1)) }
    awaits["durations.delay"] = { delay(it.get<Long>(0).nanoseconds) }
    awaits["durations.with_timeout"] = { withTimeout(it.get<Long>(0).nanoseconds, it.block(1)) }
}
