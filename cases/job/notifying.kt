// needs: core exceptions jobs
package kcts.cases.job.notifying

import kcts.*
import kotlinx.coroutines.*

// case: job/notifying/second-child-is-suppressed
fun secondChildIsSuppressed() {
    val parent = Job()
    for (name in listOf("first", "second")) Job(parent).invokeOnCompletion { throw failure(name) }
    parent.complete()
    val thrown = runCatching { parent.cancel() }.exceptionOrNull()
    logEither("cancel", Unit, thrown)
    log("its-cause", thrown?.cause)
    log("its-cause", thrown?.cause?.cause)
    log("its-cause", thrown?.suppressedExceptions?.firstOrNull()?.cause)
}
