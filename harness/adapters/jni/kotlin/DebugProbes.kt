// Stands before the standard library's class of this name, whose probes do nothing.
@file:Suppress("UNCHECKED_CAST")

package kotlin.coroutines.jvm.internal

import kcts.jni.probe_created
import kcts.jni.probe_resumed
import kcts.jni.probe_suspended
import kotlin.coroutines.Continuation

/** The address of the installed kcts_probe_set, or 0. */
@Volatile internal var probeSet = 0L

internal fun <T> probeCoroutineCreated(completion: Continuation<T>): Continuation<T> {
    val probes = probeSet
    return if (probes == 0L) completion else probe_created(probes, completion) as Continuation<T>
}

internal fun probeCoroutineResumed(frame: Continuation<*>) {
    val probes = probeSet
    if (probes != 0L) probe_resumed(probes, frame)
}

internal fun probeCoroutineSuspended(frame: Continuation<*>) {
    val probes = probeSet
    if (probes != 0L) probe_suspended(probes, frame)
}
