// needs: core context dispatchers jobs deferred builders select
package kcts.cases.await.handles

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.selects.*

// case: await/handles/pass-through-on-await
fun passThroughOnAwait() {
    val job = Job()
    val deferred = CompletableDeferred<Any>()
    fun selectOnAwait() = calls("select") { select<Any> { deferred.onAwait { it } } }
    selectOnAwait()
    deferred.complete(named("handle", job.invokeOnCompletion {}))
    runAll()
    selectOnAwait()
    runAll()
    job.cancel()
}
