// The capabilities of adapter_helpers.h.
@file:JvmName("Entries")
@file:JvmMultifileClass
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class, ExperimentalStdlibApi::class)
@file:Suppress("UNCHECKED_CAST", "DEPRECATION")

package kcts.jni

import kotlin.coroutines.*
import kotlin.time.Duration.Companion.nanoseconds
import kotlinx.coroutines.*

private class PolymorphicElement(override val key: CoroutineContext.Key<*>) : CoroutineContext.Element {
    override fun <E : CoroutineContext.Element> get(key: CoroutineContext.Key<E>): E? = getPolymorphicElement(key)

    override fun minusKey(key: CoroutineContext.Key<*>): CoroutineContext = minusPolymorphicKey(key)
}

private class ThreadElement(override val key: CoroutineContext.Key<*>, val update: Long, val restore: Long) :
    ThreadContextElement<Any?> {
    override fun updateThreadContext(context: CoroutineContext): Any? = lambda_call(update, context)

    override fun restoreThreadContext(context: CoroutineContext, oldState: Any?) {
        lambda_call(restore, context, oldState)
    }
}

fun subkeys_key_new(base: CoroutineContext.Key<*>, accepts: Long): Any? =
    object : AbstractCoroutineContextKey<CoroutineContext.Element, CoroutineContext.Element>(base as CoroutineContext.Key<CoroutineContext.Element>, { it.takeIf { isTrue(lambda_call(accepts, it)) } }) {}

fun subkeys_element_new(key: CoroutineContext.Key<*>): Any? = PolymorphicElement(key)

fun lists_for_each(list: List<*>, action: Long): Any? = list.forEach { lambda_call(action, it) }

suspend fun job_helpers_await_all(deferreds: Long, count: Long): Any? =
    handles<Deferred<*>>(deferreds, count).awaitAll()

suspend fun job_helpers_join_all(jobs: Long, count: Long) = handles<Job>(jobs, count).joinAll()

suspend fun job_helpers_await_cancellation(): Nothing = awaitCancellation()

suspend fun job_helpers_cancel_and_join(job: Job) = job.cancelAndJoin()

fun job_helpers_cancel_children(job: Job, cause: CancellationException?): Any? = job.cancelChildren(cause)

fun job_helpers_get_completed(deferred: Job): Any? = (deferred as Deferred<*>).getCompleted()

fun job_helpers_get_completion_exception(deferred: Job): Any? =
    (deferred as Deferred<*>).getCompletionExceptionOrNull()

fun job_helpers_parent(job: Job): Any? = job.parent

fun job_helpers_is_active(context: CoroutineContext?): Any? = context.orEmpty().isActive

suspend fun durations_delay(nanoseconds: Long) = delay(nanoseconds.nanoseconds)

suspend fun durations_with_timeout(nanoseconds: Long, block: Any): Any? =
    withTimeout(nanoseconds.nanoseconds, block as Block<Any?>)

fun parallelism_limited(dispatcher: CoroutineDispatcher, parallelism: Long): Any? =
    dispatcher.limitedParallelism(parallelism.toInt())

fun pools_fixed_new(threads: Long): Any? = newFixedThreadPoolContext(threads.toInt(), "kcts")

fun pools_io(): Any? = Dispatchers.IO

fun interruption_current_thread(): Any? = Thread.currentThread()

fun interruption_interrupt(thread: Thread): Any? = thread.interrupt()

fun interruption_interrupted(): Any? = Thread.interrupted()

fun naming_name_new(name: Long): Any? = CoroutineName(text_at(name))

fun naming_has_name(context: CoroutineContext?, name: Long): Any? = context?.get(CoroutineName)?.name == text_at(name)

fun thread_elements_element_new(key: CoroutineContext.Key<*>, update: Long, restore: Long): Any? =
    ThreadElement(key, update, restore)
