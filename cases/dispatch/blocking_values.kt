// needs: core equality context dispatchers delay jobs blocking
package kcts.cases.dispatch.blockingValues

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun blockFor(value: Any) = logResult("run-blocking") { runBlocking { value } }

// case: dispatch/values/equals-is-not-asked
fun valuesEqualsIsNotAsked() {
    blockFor(touchy())
    blockFor(liar())
}

// case: dispatch/values/objects-of-the-runtime
fun valuesObjectsOfTheRuntime() {
    blockFor(failure("error"))
    val job = Job()
    blockFor(named("handle", job.invokeOnCompletion {}))
    job.complete()
    logResult("run-blocking") { runBlocking { named("own-job", coroutineContext.job) } }
}

// case: dispatch/values/unit-of-delay
fun valuesUnitOfDelay() = logResult("run-blocking") {
    runBlocking {
        log("block")
        delay(0)
    }
}

// case: dispatch/values/unit-of-yield
fun valuesUnitOfYield() {
    logResult("run-blocking") { runBlocking { yield() } }
    logResult("run-blocking") { runBlocking(Dispatchers.Unconfined) { yield() } }
}
