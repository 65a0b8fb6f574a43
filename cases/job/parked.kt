// needs: core jobs builders
@file:OptIn(DelicateCoroutinesApi::class)

package kcts.cases.job.parked

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

fun launchIn(context: CoroutineContext, start: CoroutineStart, block: suspend () -> Unit): Job =
    GlobalScope.launch(context, start) { block() }

fun asyncIn(context: CoroutineContext, start: CoroutineStart, block: suspend () -> Any?): Deferred<Any?> =
    GlobalScope.async(context, start) { block() }

/** Ignores cancellation and uses no dispatcher: it ends with whatever `unpark()` is resumed with. */
suspend fun stayParked(): Any? = suspendCoroutineUninterceptedOrReturn { park(it) }

fun launchParked(context: CoroutineContext = EmptyCoroutineContext): Job =
    launchIn(context, CoroutineStart.UNDISPATCHED) { stayParked() }

fun asyncParked(context: CoroutineContext = EmptyCoroutineContext): Deferred<Any?> =
    asyncIn(context, CoroutineStart.UNDISPATCHED) { stayParked() }
