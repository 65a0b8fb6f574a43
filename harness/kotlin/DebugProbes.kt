// needs: core probes
// Stands before the standard library's class of this name, whose three functions do nothing.
package kotlin.coroutines.jvm.internal

import kcts.installedProbes
import kotlin.coroutines.Continuation

@Suppress("UNCHECKED_CAST")
fun <T> probeCoroutineCreated(completion: Continuation<T>): Continuation<T> =
    installedProbes?.created?.invoke(completion as Continuation<Any?>) ?: completion

fun probeCoroutineResumed(frame: Continuation<*>) {
    installedProbes?.resumed?.invoke(frame)
}

fun probeCoroutineSuspended(frame: Continuation<*>) {
    installedProbes?.suspended?.invoke(frame)
}
