// needs: core context interception dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class)

package kcts.cases.builder.interceptor

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun plainInterceptor() = interceptor(
    intercept = { wrapped ->
        wrapper(wrapped) { result ->
            logResult("intercepted", result)
            wrapped.resumeWith(result)
        }
    },
    release = {},
)

private fun launchIn(context: CoroutineContext) =
    logJobState("job", GlobalScope.launch(context) { logged("block") { "value" } })

// case: builder/interceptor/is-kept-by-launch
fun interceptorIsKeptByLaunch() = launchIn(plainInterceptor())

// case: builder/interceptor/starts-a-cancelled-coroutine
fun interceptorStartsACancelledCoroutine() = launchIn(cancelledJob() + plainInterceptor())

// case: builder/interceptor/with-context-goes-through-both
fun interceptorWithContextGoesThroughBoth() {
    enterWith(plainInterceptor(), plainInterceptor()) { holds() }
    unpark().resume(1)
}

// case: builder/interceptor/cancelled-caller-gets-the-value
fun interceptorCancelledCallerGetsTheValue() {
    val added = NonCancellable + queueDispatcher("other")
    enterWith(added, cancelledJob() + plainInterceptor()) { "value" }
    runAll()
    enterWith(added, cancelledJob()) { "value" }
    runAll()
}

// case: builder/interceptor/wrapper-throws-at-the-start
fun interceptorWrapperThrowsAtTheStart() {
    val parent = Job()
    val refusing = interceptor(intercept = { wrapper(it) { throw failure("refused") } }, release = {})
    logOutcome("async") { GlobalScope.async(parent + refusing) { logged("block") { "value" } } }
    logJobState("parent", parent)
}
