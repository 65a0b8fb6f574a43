// needs: core timers
// Real time, for cases on the runtime's own timers.
@file:OptIn(ExperimentalTime::class)

package kcts

import kotlin.time.ExperimentalTime
import kotlin.time.TimeSource

const val MILLISECOND = 1_000_000L

val timeOrigin = TimeSource.Monotonic.markNow()

/** Nanoseconds on a monotonic clock, from any origin. */
fun nanosNow(): Long = timeOrigin.elapsedNow().inWholeNanoseconds

/** Logs `waited`, and whether at least this long has passed since that reading of [nanosNow]. */
fun logWaited(since: Long, milliseconds: Int) = log("waited", nanosNow() - since >= milliseconds * MILLISECOND)

/** Keeps the thread for at least this long, so that a timer falls due. It orders no threads. */
fun holdThread(milliseconds: Int) {
    val since = nanosNow()
    while (nanosNow() - since < milliseconds * MILLISECOND) continue
}
