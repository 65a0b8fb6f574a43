// needs: core probes
package kcts.cases.probe

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

/**
 * Makes the probes log `created`, `resumed` and `suspended` during [action]. The first returns
 * [replacement], or if that is null the completion that it was given.
 */
fun watching(replacement: Continuation<Any?>? = null, action: () -> Unit) {
    installedProbes = Probes(
        created = { log("created", it); replacement ?: it },
        resumed = { log("resumed", it) },
        suspended = { log("suspended", it) },
    )
    try {
        action()
    } finally {
        installedProbes = null
    }
}

fun original(): Continuation<Any?> = named("original", completion())

suspend fun parks(): Any? {
    log("block")
    return suspendCoroutineUninterceptedOrReturn { park(named("frame", it)) }
}

suspend fun returnsOne(): Any? {
    log("block")
    return suspendCoroutineUninterceptedOrReturn { named("frame", it); 1 }
}
