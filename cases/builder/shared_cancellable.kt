// needs: core cancellable
package kcts.cases.builder.shared

import kcts.*
import kotlinx.coroutines.*

suspend fun waits(): Any? {
    log("waiting")
    return suspendCancellableCoroutine { park(it) }
}
