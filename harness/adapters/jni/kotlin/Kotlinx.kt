// The capabilities of adapter_kotlinx.h.
@file:JvmName("Entries")
@file:JvmMultifileClass
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class, InternalCoroutinesApi::class)

package kcts.jni

import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.*

internal typealias Block<T> = suspend CoroutineScope.() -> T

suspend fun cancellable_suspend_cancellable_coroutine(block: Long): Any? =
    suspendCancellableCoroutine { lambda_call(block, it) }

fun cancellable_cancel(continuation: CancellableContinuation<*>, cause: Throwable?): Any? =
    continuation.cancel(cause)

fun cancellable_invoke_on_cancellation(continuation: CancellableContinuation<*>, handler: Long): Any? =
    continuation.invokeOnCancellation { lambda_call(handler, it) }

fun cancellable_resume_undispatched(
    continuation: CancellableContinuation<Any?>,
    dispatcher: CoroutineDispatcher,
    value: Any?,
    exception: Throwable?,
): Any? =
    with(continuation) {
        if (exception == null) dispatcher.resumeUndispatched(value) else dispatcher.resumeUndispatchedWithException(exception)
    }

fun cancellable_is_active(continuation: CancellableContinuation<*>): Any? = continuation.isActive

fun cancellable_is_completed(continuation: CancellableContinuation<*>): Any? = continuation.isCompleted

fun cancellable_is_cancelled(continuation: CancellableContinuation<*>): Any? = continuation.isCancelled

fun on_cancellation_resume(continuation: CancellableContinuation<Any?>, value: Any?, onCancellation: Long): Any? =
    continuation.resume(value) { cause, undelivered, context -> lambda_call(onCancellation, cause, undelivered, context) }

private open class Dispatcher(private val dispatcher: Long) : CoroutineDispatcher() {
    override fun isDispatchNeeded(context: CoroutineContext): Boolean =
        isTrue(dispatcher_is_dispatch_needed(dispatcher, context))

    override fun dispatch(context: CoroutineContext, block: Runnable) {
        dispatcher_dispatch(dispatcher, context, block)
    }
}

private class ClockedDispatcher(dispatcher: Long, private val clock: Long) : Dispatcher(dispatcher), Delay {
    override fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>) {
        clock_schedule(clock, timeMillis, continuation)
    }

    override fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle {
        val dispose = clock_invoke_on_timeout(clock, timeMillis, block)
        return DisposableHandle { lambda_call(dispose) }
    }
}

fun dispatchers_dispatcher_new(dispatcher: Long): Any? = Dispatcher(dispatcher)

fun dispatchers_run(task: Runnable): Any? = task.run()

fun dispatchers_unconfined(): Any? = Dispatchers.Unconfined

suspend fun dispatchers_yield() = yield()

fun dispatchers_dispatch(dispatcher: CoroutineDispatcher, context: CoroutineContext, task: Runnable): Any? =
    dispatcher.dispatch(context, task)

fun delay_dispatcher_new(dispatcher: Long, clock: Long): Any? = ClockedDispatcher(dispatcher, clock)

suspend fun delay_delay(milliseconds: Long) = delay(milliseconds)

suspend fun timeouts_with_timeout(milliseconds: Long, block: Block<Any?>): Any? = withTimeout(milliseconds, block)

suspend fun timeouts_with_timeout_or_null(milliseconds: Long, block: Block<Any?>): Any? =
    withTimeoutOrNull(milliseconds, block)

fun jobs_key(): Any? = Job.Key

fun jobs_job_new(parent: Job?): Any? = Job(parent)

fun jobs_supervisor_new(parent: Job?): Any? = SupervisorJob(parent)

fun jobs_non_cancellable(): Any? = NonCancellable

fun jobs_exception_handler_new(handler: Long): Any? =
    CoroutineExceptionHandler { context, exception -> lambda_call(handler, context, exception) }

fun jobs_complete(job: CompletableJob, exception: Throwable?): Any? =
    if (exception == null) job.complete() else job.completeExceptionally(exception)

fun jobs_start(job: Job): Any? = job.start()

fun jobs_cancel(job: Job, cause: CancellationException?): Any? = job.cancel(cause)

suspend fun jobs_join(job: Job) = job.join()

fun jobs_invoke_on_completion(job: Job, handler: Long): Any? = job.invokeOnCompletion { lambda_call(handler, it) }

fun jobs_dispose(disposable: DisposableHandle): Any? = disposable.dispose()

fun jobs_for_each_child(job: Job, action: Long): Any? = job.children.toList().forEach { lambda_call(action, it) }

fun jobs_ensure_active(context: CoroutineContext?): Any? = context.orEmpty().ensureActive()

fun jobs_is_active(job: Job): Any? = job.isActive

fun jobs_is_completed(job: Job): Any? = job.isCompleted

fun jobs_is_cancelled(job: Job): Any? = job.isCancelled

fun deferred_deferred_new(parent: Job?): Any? = CompletableDeferred<Any?>(parent)

fun deferred_complete_with(deferred: CompletableDeferred<Any?>, value: Any?, exception: Throwable?): Any? =
    deferred.completeWith(resultOf(value, exception))

suspend fun deferred_await(deferred: Deferred<*>): Any? = deferred.await()

private fun startMode(start: Long): CoroutineStart =
    arrayOf(CoroutineStart.DEFAULT, CoroutineStart.LAZY, CoroutineStart.ATOMIC, CoroutineStart.UNDISPATCHED)[start.toInt()]

fun builders_launch(context: CoroutineContext?, start: Long, block: Block<Unit>): Any? =
    GlobalScope.launch(context.orEmpty(), startMode(start), block)

fun builders_async(context: CoroutineContext?, start: Long, block: Block<Any?>): Any? =
    GlobalScope.async(context.orEmpty(), startMode(start), block)

suspend fun builders_coroutine_scope(block: Block<Any?>): Any? = coroutineScope(block)

suspend fun builders_supervisor_scope(block: Block<Any?>): Any? = supervisorScope(block)

suspend fun builders_with_context(context: CoroutineContext?, block: Block<Any?>): Any? =
    withContext(context.orEmpty(), block)

fun executors_default_dispatcher(): Any? = Dispatchers.Default

fun executors_single_thread_new(): Any? = newSingleThreadContext("kcts")

fun executors_close(dispatcher: ExecutorCoroutineDispatcher): Any? = dispatcher.close()

fun blocking_run_blocking(context: CoroutineContext?, block: Block<Any?>): Any? = runBlocking(context.orEmpty(), block)

fun uncaught_install(handler: Long): Any? =
    Thread.setDefaultUncaughtExceptionHandler(
        if (handler == 0L) null else Thread.UncaughtExceptionHandler { _, exception -> lambda_call(handler, exception) }
    )
