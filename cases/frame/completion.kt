// needs: core
package kcts.cases.frame.completion

import kcts.*
import kcts.cases.frame.*
import kotlin.coroutines.*

private suspend fun inner(): Any? = runCatching { pause() }.getOrThrow()

private fun startRejected() {
    val throws = Continuation<Any?>(EmptyCoroutineContext) {
        logResult("completion", it)
        throw failure("rejected")
    }
    start(throws) {
        val result = runCatching { inner() }
        logResult("outer", result)
        result.getOrThrow()
    }
}

// case: frame/completion/throws-to-the-resumer
fun afterValue() {
    startRejected()
    resumeParked(Result.success(1))
}

// case: frame/completion/throws-in-place-of-the-failure
fun afterFailure() {
    startRejected()
    resumeParked(Result.failure(failure("boom")))
}

// case: frame/completion/throws-into-the-resuming-coroutine
fun intoCoroutine() {
    start {
        val value = pause()
        unpark().resume(value)
    }
    startRejected()
    resumeParked(Result.success(1))
}
