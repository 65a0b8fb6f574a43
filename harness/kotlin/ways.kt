// needs: core
// Runs a compiler case in each way that its suspension points can go.
package kcts

import kotlin.coroutines.Continuation
import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.intrinsics.COROUTINE_SUSPENDED
import kotlin.coroutines.intrinsics.suspendCoroutineUninterceptedOrReturn
import kotlin.coroutines.resume
import kotlin.coroutines.resumeWithException
import kotlin.coroutines.startCoroutine

/** One run of a block. Its points count from 1, and those before [firstToSuspend] return at once. */
class Way(val firstToSuspend: Int) : Continuation<Any?> {
    var pointsReached = 0
    var waiting: Continuation<Any?>? = null
    var awaited: Any? = null

    override val context: CoroutineContext
        get() = EmptyCoroutineContext

    override fun resumeWith(result: Result<Any?>) {
        val exception = result.exceptionOrNull()
        if (exception == null) logName("returns", shown(result.getOrNull())) else log("throws", exception)
    }
}

var currentWay = Way(0)

/** A value as a template shows it. So a box too many or too few appears in the log. */
fun shown(value: Any?): String {
    if (value == null || value === Unit || value is String || value is Throwable) return describe(value)
    return "$value"
}

/** Logs the value and returns it. It never suspends. */
fun <T> note(value: T): T {
    logName("note", shown(value))
    return value
}

/** A suspension point. It logs the value, and returns it at once, or after a resume, or throws `boom`. */
suspend fun <T> later(value: T): T = suspendCoroutineUninterceptedOrReturn { reachPoint(it, value) }

/** For the block of a suspension: returns the value, or else the marker, and resumes with the value. */
@Suppress("UNCHECKED_CAST")
fun reachPoint(continuation: Continuation<*>, value: Any?): Any? {
    logName("later", shown(value))
    currentWay.pointsReached += 1
    if (currentWay.pointsReached < currentWay.firstToSuspend) return value
    currentWay.waiting = continuation as Continuation<Any?>
    currentWay.awaited = value
    return COROUTINE_SUSPENDED
}

/** Runs the block without suspending, then suspending at every point, then failing at each in turn. */
fun everyWay(block: suspend () -> Any?) {
    val points = runOneWay("direct", Way(Int.MAX_VALUE), false, block)
    runOneWay("suspending", Way(1), false, block)
    for (point in 1..points) runOneWay("failing at $point", Way(point), true, block)
}

/** Returns how many points the block reached. A machine that goes round in circles is abandoned. */
fun runOneWay(name: String, way: Way, fails: Boolean, block: suspend () -> Any?): Int {
    logName("way", name)
    currentWay = way
    block.startCoroutine(way)
    while (way.pointsReached < 100) {
        val waiting = way.waiting
        if (waiting == null) break
        way.waiting = null
        if (fails && way.pointsReached == way.firstToSuspend) {
            logName("resume", "with boom")
            waiting.resumeWithException(failure("boom"))
        } else {
            log("resume")
            waiting.resume(way.awaited)
        }
    }
    return way.pointsReached
}
