// needs: core
package kcts.cases.frame.nesting

import kcts.*
import kcts.cases.frame.*
import kotlin.coroutines.*

private suspend fun waits(): Any? = pause().also { log("resumed", it) }

// case: frame/nesting/coroutine-resumes-another
fun fromCoroutine() {
    start { pause().also { resumeParked(Result.success("second")) } }
    start { waits() }
    resumeParked(Result.success("first"))
}

// case: frame/nesting/completion-resumes-another
fun fromCompletion() {
    val forward = Continuation<Any?>(EmptyCoroutineContext) {
        logResult("forward", it)
        unpark().resumeWith(it)
        log("forwarded")
    }
    start(forward) { waits() }
    start { waits() }
    resumeParked(Result.success(1))
}

// case: frame/nesting/start-resumes-another
fun fromStart() {
    start { waits() }
    start { resumeParked(Result.success(1)) }
}
