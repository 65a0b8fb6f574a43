// needs: core context interception dispatchers jobs blocking
package kcts.cases.dispatch.blockingContext

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun wrap(frame: Continuation<Any?>) = wrapper(frame) {
    log("intercepted")
    frame.resumeWith(it)
}

// case: dispatch/blocking/uses-a-plain-interceptor
fun blockingUsesAPlainInterceptor() = logOutcome("run-blocking") {
    val key = CaseKey()
    runBlocking(element("given", key) + named("interceptor", interceptor(::wrap) {})) {
        log("element", coroutineContext[key])
        log("in-context", coroutineContext[ContinuationInterceptor])
    }
}

// case: dispatch/blocking/is-a-child-of-the-given-job
fun blockingIsAChildOfTheGivenJob() {
    val parent = named("parent", Job())
    logOutcome("run-blocking") {
        runBlocking(parent) {
            named("own-job", coroutineContext.job)
            parent.children.forEach { log("child", it) }
        }
    }
    parent.children.forEach { log("child", it) }
    logJobState("parent", parent)
    parent.complete()
}

// case: dispatch/blocking/takes-nothing-from-a-calling-coroutine
fun blockingTakesNothingFromACallingCoroutine() = logEnding("outer") {
    val key = CaseKey()
    runBlocking(element("outer", key)) {
        cancel()
        logEnding("inner") {
            runBlocking {
                yield()
                log("element", coroutineContext[key])
            }
        }
    }
}
