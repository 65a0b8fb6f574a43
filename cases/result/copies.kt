// needs: core deferred
package kcts.cases.result.copies

import kcts.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

// case: result/copy/await-throws-the-original
fun awaitThrowsTheOriginal() {
    val deferred = CompletableDeferred<Any?>()
    deferred.completeWith(Result.failure(failure("error")))
    val awaits = suspend { deferred.await().also { log("returned") } }
    logResult("await") { awaits.startCoroutineUninterceptedOrReturn(completion()) }
}
