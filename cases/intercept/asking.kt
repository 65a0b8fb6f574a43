// needs: core interception
package kcts.cases.intercept.asking

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun runIn(context: CoroutineContext) {
    val block = suspend {
        val value = suspendCoroutineUninterceptedOrReturn<Any?> { frame ->
            named("frame", frame)
            logResult("intercepted") { frame.intercepted() }
            logResult("intercepted") { frame.intercepted() }
            park(frame.intercepted())
        }
        log("resumed", value)
        "done"
    }
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion(context)) }
    unpark().resume(7)
}

// case: intercept/asking/no-interceptor-gives-the-frame
fun noInterceptorGivesTheFrame() = runIn(EmptyCoroutineContext)

// case: intercept/asking/wrapper-is-cached
fun wrapperIsCached() = runIn(loggingInterceptor())

// case: intercept/asking/declined-is-cached-and-not-released
fun declinedIsCachedAndNotReleased() = runIn(loggingInterceptor { frame -> frame })

// case: intercept/asking/wrapper-decides-when-and-what
fun wrapperDecidesWhenAndWhat() {
    val holdsBack = interceptor(
        intercept = { frame ->
            wrapper(frame) {
                logResult("wrapper", it)
                park(frame)
            }
        },
        release = { log("release", it) },
    )
    runIn(holdsBack)
    log("later")
    unpark().resume(8)
}

// case: intercept/asking/completion-is-not-intercepted
fun completionIsNotIntercepted() =
    logResult("intercepted") { named("completion", completion(loggingInterceptor())).intercepted() }
