// Capability `core`. The numbers are those of the enums in adapter.h.
@file:JvmName("Entries")
@file:JvmMultifileClass
@file:Suppress("UNCHECKED_CAST")

package kcts.jni

import kotlin.coroutines.Continuation
import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.cancellation.CancellationException
import kotlin.coroutines.intrinsics.startCoroutineUninterceptedOrReturn
import kotlin.coroutines.intrinsics.suspendCoroutineUninterceptedOrReturn
import kotlinx.coroutines.TimeoutCancellationException
import kotlinx.coroutines.channels.ClosedReceiveChannelException
import kotlinx.coroutines.channels.ClosedSendChannelException

internal typealias Plain = suspend () -> Any?
internal typealias WithReceiver = suspend Any?.() -> Any?

/** The continuation is a parameter too. */
internal fun Function<*>.isPlain(): Boolean = this is Function1<*, *>

fun typeOf(value: Any?): Long =
    when (value) {
        is Unit -> 1
        is Long, is Int, is Boolean -> 2
        is Throwable -> 3
        is Frame -> 4
        else -> 0
    }

fun wordOf(value: Any?): Long =
    when (value) {
        is Number -> value.toLong()
        is Boolean -> if (value) 1 else 0
        is Frame -> value.machine
        is ClosedReceiveChannelException -> 7
        is ClosedSendChannelException -> 6
        is TimeoutCancellationException -> 5
        is CancellationException -> 4
        is NoSuchElementException -> 3
        is IllegalStateException -> 2
        is IllegalArgumentException -> 1
        else -> 0
    }

fun core_unit(): Any? = Unit

/** The first two words are the booleans, so a predicate's value needs no conversion. */
fun core_box(word: Long): Any? = if (word < 2) word == 1L else word

fun core_exception_new(kind: Long, message: String?, cause: Throwable?): Any? =
    when (kind) {
        0L -> Throwable(message)
        1L -> IllegalArgumentException(message)
        2L -> IllegalStateException(message)
        3L -> NoSuchElementException(message)
        4L -> CancellationException(message)
        else -> error("only a runtime makes an exception of kind $kind")
    }.apply { if (cause != null) initCause(cause) }

fun core_continuation_new(context: CoroutineContext?, resumer: Long): Any? =
    Continuation<Any?>(context.orEmpty()) { resumer_resume_with(resumer, it.getOrNull(), it.exceptionOrNull()) }

fun core_resume_with(continuation: Continuation<Any?>, value: Any?, exception: Throwable?): Any? =
    continuation.resumeWith(resultOf(value, exception))

fun core_frame_new(machine: Long, restricted: Long, slotCount: Long, completion: Continuation<Any?>): Any? {
    val slots = arrayOfNulls<Any?>(slotCount.toInt())
    val frame: Frame =
        if (restricted != 0L) RestrictedFrame(machine, slots, completion) else InterceptingFrame(machine, slots, completion)
    frame.destroyMachineWhenCollected()
    return frame
}

internal fun core_frame_get(frame: Frame, slot: Long): Any? = frame.slots[slot.toInt()]

internal fun core_frame_set(frame: Frame, slot: Long, value: Any?): Any? = frame.slots.set(slot.toInt(), value)

fun core_function_new(function: Long, kind: Long, arity: Long): Any? =
    when (kind to arity) {
        0L to 0L -> Prototype0(function)
        0L to 1L -> Prototype1(function)
        0L to 2L -> Prototype2(function)
        0L to 3L -> Prototype3(function)
        1L to 0L -> Referent(function)::call0
        1L to 1L -> Referent(function)::call1
        1L to 2L -> Referent(function)::call2
        1L to 3L -> Referent(function)::call3
        2L to 0L -> HandWritten0(function)
        2L to 1L -> HandWritten1(function)
        2L to 2L -> HandWritten2(function)
        2L to 3L -> HandWritten3(function)
        else -> error("no function has kind $kind and arity $arity")
    }

fun core_start_unintercepted_or_return(function: Function<*>, receiver: Any?, completion: Continuation<Any?>): Any? =
    if (function.isPlain()) {
        (function as Plain).startCoroutineUninterceptedOrReturn(completion)
    } else {
        (function as WithReceiver).startCoroutineUninterceptedOrReturn(receiver, completion)
    }

suspend fun core_suspend_unintercepted_or_return(block: Long): Any? =
    suspendCoroutineUninterceptedOrReturn { lambda_call(block, it) }
