// needs: core threads jobs deferred
package kcts.cases.job.raceAwait

import kcts.*
import kcts.cases.job.shared.*
import kotlinx.coroutines.*

// case: job/race/await-cancelled-as-the-deferred-fails
fun raceAwaitCancelledAsTheDeferredFails() = race {
    val caller = Job()
    val stop = cancellation("stop")
    val deferred = CompletableDeferred<Any?>()
    val error = failure("error")
    startAwait(deferred, caller)
    startRival { deferred.completeExceptionally(error) }
    caller.cancel(stop)
    joinRival()
}
