// needs: core create interception
package kcts.cases.intercept.throwing

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun block() = suspend {
    log("block")
    "done"
}

private fun refusing() = completion(loggingInterceptor { throw failure("boom") })

// case: intercept/throws/start-runs-nothing
fun startRunsNothing() = logOutcome("start") { block().startCoroutine(refusing()) }

// case: intercept/throws/create-runs-nothing
fun createRunsNothing() = logOutcome("create") { block().createCoroutine(refusing()) }

// case: intercept/throws/failure-is-not-cached
fun failureIsNotCached() {
    var attempts = 0
    val throwsAtFirst = interceptor(
        intercept = { frame ->
            val made = loggingWrapper(frame)
            log("intercept", made)
            if (++attempts == 1) throw failure("boom")
            made
        },
        release = { log("release", it) },
    )
    val coroutine = block().createCoroutineUnintercepted(completion(throwsAtFirst))
    logResult("intercepted") { coroutine.intercepted() }
    coroutine.intercepted().resume(Unit)
}

// case: intercept/throws/wrapper-reaches-resumer
fun wrapperReachesResumer() {
    val wrapperThrows = interceptor(
        intercept = { frame ->
            wrapper(frame) {
                logResult("wrapper", it)
                throw failure("boom")
            }
        },
        release = { log("release", it) },
    )
    logOutcome("start") { block().startCoroutine(completion(wrapperThrows)) }
}

// case: intercept/throws/release-loses-the-result
fun releaseLosesTheResult() {
    val releaseThrows = interceptor(
        intercept = { frame -> loggingWrapper(frame).also { log("intercept", it) } },
        release = { throw failure("boom") },
    )
    logOutcome("start") { block().startCoroutine(completion(releaseThrows)) }
}

// case: intercept/throws/completion-does-not-prevent-the-release
fun completionDoesNotPreventTheRelease() {
    val rejects = Continuation<Any?>(loggingInterceptor()) {
        logResult("completion", it)
        throw failure("rejected")
    }
    logOutcome("start") { block().startCoroutine(rejects) }
}
