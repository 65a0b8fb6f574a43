// needs: core threads
package kcts.cases.dispatch.shared

import kcts.*
import kotlin.coroutines.*

/** A completion that logs its result and then gives the signal `done`. */
fun signallingCompletion(context: CoroutineContext) = Continuation<Any?>(context) {
    logResult("completion", it)
    signal("done")
}
