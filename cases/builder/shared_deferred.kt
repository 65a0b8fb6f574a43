// needs: core context dispatchers jobs deferred builders
package kcts.cases.builder.shared

import kotlin.coroutines.*
import kotlinx.coroutines.*

fun callAwait(deferred: Deferred<Any?>) = call("await", EmptyCoroutineContext) { deferred.await() }
