// needs: core safe interception
package kcts.cases.safe.intercepted

import kcts.*
import kcts.cases.safe.shared.*
import kotlin.coroutines.*

private fun under(intercept: (Continuation<Any?>) -> Continuation<Any?>) = completion(interceptor(intercept) {})

private fun wrap(frame: Continuation<Any?>) = wrapper(frame) {
    logResult("wrapper", it)
    frame.resumeWith(it)
}

private fun resumedInside(intercept: (Continuation<Any?>) -> Continuation<Any?>) = start(under(intercept)) {
    log("block")
    it.resume(7)
}

// case: safe/intercepted/later-resume-goes-through-wrapper
fun laterResumeGoesThroughWrapper() {
    start(under(::wrap)) { park(it) }
    val continuation = unpark()
    continuation.resume(7)
    logOutcome("second") { continuation.resume(8) }
}

// case: safe/intercepted/resume-inside-skips-wrapper
fun resumeInsideSkipsWrapper() = resumedInside(::wrap)

// case: safe/intercepted/wrapper-is-made-before-block
fun wrapperIsMadeBeforeBlock() = resumedInside {
    log("intercept")
    wrap(it)
}

// case: safe/intercepted/throwing-interceptor-skips-block
fun throwingInterceptorSkipsBlock() = resumedInside { throw failure("boom") }
