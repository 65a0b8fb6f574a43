// The workloads. Each adds 1 to `tally` for each operation. They pass only Unit, 0 and 1, so that
// the JVM boxes nothing that libkont would not.
package bench

import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

const val DELAYS_EACH = 3

@JvmField var tally = 0L

/** The field that a continuation escapes into. */
@JvmField var parked: Continuation<Int>? = null

@OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)
val otherThread: CoroutineDispatcher = newSingleThreadContext("other")

class Completion(override val context: CoroutineContext) : Continuation<Int> {
    override fun resumeWith(result: Result<Int>) {
        tally += result.getOrThrow()
    }
}

private fun resumeParked() = parked!!.resume(1)

private suspend inline fun awaitRaw(): Int = suspendCoroutineUninterceptedOrReturn {
    parked = it
    COROUTINE_SUSPENDED
}

private inline fun roundTrips(
    context: CoroutineContext,
    size: Int,
    crossinline await: suspend () -> Int,
) {
    suspend {
        repeat(size) {
            val value = await()
            tally += value
        }
        0
    }.startCoroutine(Completion(context))
    repeat(size) { resumeParked() }
}

fun raw(size: Int) = roundTrips(EmptyCoroutineContext, size) { awaitRaw() }

fun suspendCoroutine(size: Int) =
    roundTrips(EmptyCoroutineContext, size) { suspendCoroutine { parked = it } }

fun cancellable(size: Int) = roundTrips(Job(), size) { suspendCancellableCoroutine { parked = it } }

fun start(size: Int) {
    val block = suspend { awaitRaw() }
    repeat(size) {
        block.startCoroutine(Completion(EmptyCoroutineContext))
        resumeParked()
    }
}

private suspend fun descend(depth: Int) {
    if (depth == 1) awaitRaw() else descend(depth - 1)
    tally++
}

fun chain(size: Int) {
    suspend {
        descend(size)
        0
    }.startCoroutine(Completion(EmptyCoroutineContext))
    resumeParked()
}

fun launchYieldJoin(size: Int) = runBlocking {
    val jobs = Array(size) {
        launch {
            yield()
            tally++
        }
    }
    for (job in jobs) job.join()
}

private var leastMillis = 0
private var seed = 0

/** Scattered, and long enough that every timer is set before the first is due. */
private fun nextMillis(): Long {
    seed = seed * 1664525 + 1013904223
    return (leastMillis + (seed ushr 8) % leastMillis).toLong()
}

fun delay(size: Int) {
    leastMillis = 1 + size / 1000
    seed = 0
    runBlocking {
        repeat(size) {
            launch {
                repeat(DELAYS_EACH) {
                    kotlinx.coroutines.delay(nextMillis())
                    tally++
                }
            }
        }
    }
}

fun withContext(size: Int) {
    val home = Thread.currentThread()
    runBlocking {
        repeat(size) {
            val away = withContext(otherThread) { if (Thread.currentThread() === home) 0 else 1 }
            if (Thread.currentThread() === home) tally += away
        }
    }
}
