// needs: core cancellable dispatchers
package kcts.cases.cancellable.handler

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: cancellable/handler/called-once-inside-cancel
fun handlerCalledOnceInsideCancel() = afterSuspending(queueDispatcher("queue")) {
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    log("cancel", cancel(failure("cause")))
    log("cancel", cancel(failure("other")))
    log("run")
    runAll()
}

// case: cancellable/handler/installed-after-cancel
fun handlerInstalledAfterCancel() = afterSuspending(queueDispatcher("queue")) {
    log("cancel", cancel(failure("cause")))
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    log("run")
    runAll()
}

// case: cancellable/handler/not-called-for-value
fun handlerNotCalledForValue() = afterSuspending(queueDispatcher("queue")) {
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    logOutcome("resume") { resume("first") }
    log("run")
    runAll()
    log("cancel", cancel(failure("cause")))
}

// case: cancellable/handler/not-called-for-exception
fun handlerNotCalledForException() = afterSuspending(queueDispatcher("queue")) {
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    logOutcome("resume") { resumeWithException(failure("error")) }
    log("run")
    runAll()
}

// case: cancellable/handler/twice-while-active
fun handlerTwiceWhileActive() = insideBlock {
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    logOutcome("install") { invokeOnCancellation { log("handler2", it) } }
    log("cancel", cancel(failure("cause")))
}

// case: cancellable/handler/twice-around-cancel
fun handlerTwiceAroundCancel() = insideBlock {
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    log("cancel", cancel(failure("cause")))
    logOutcome("install") { invokeOnCancellation { log("handler2", it) } }
}

// case: cancellable/handler/twice-after-cancel
fun handlerTwiceAfterCancel() = insideBlock {
    log("cancel", cancel(failure("cause")))
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    logOutcome("install") { invokeOnCancellation { log("handler2", it) } }
}

// case: cancellable/handler/twice-around-value
fun handlerTwiceAroundValue() = insideBlock {
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    logOutcome("resume") { resume("first") }
    logOutcome("install") { invokeOnCancellation { log("handler2", it) } }
}

// case: cancellable/handler/twice-after-value
fun handlerTwiceAfterValue() = insideBlock {
    logOutcome("resume") { resume("first") }
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    logOutcome("install") { invokeOnCancellation { log("handler2", it) } }
}

// case: cancellable/handler/twice-after-exception
fun handlerTwiceAfterException() = insideBlock {
    logOutcome("resume") { resumeWithException(failure("error")) }
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    logOutcome("install") { invokeOnCancellation { log("handler2", it) } }
}

// case: cancellable/handler/sees-cancelled-before-dispatch
fun handlerSeesCancelledBeforeDispatch() = afterSuspending(queueDispatcher("queue")) {
    invokeOnCancellation { logContinuationState("handler", this) }
    logDispatches()
    log("cancel", cancel(failure("cause")))
    runAll()
}

// case: cancellable/handler/gets-null-without-cause
fun handlerGetsNullWithoutCause() = afterSuspending {
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    log("cancel", cancel())
}

// case: cancellable/handler/installed-late-gets-the-exception
fun handlerInstalledLateGetsTheException() = afterSuspending {
    log("cancel", cancel())
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
}

// case: cancellable/handler/installed-after-delivery
fun handlerInstalledAfterDelivery() = afterSuspending {
    logOutcome("resume") { resume("first") }
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
}

// case: cancellable/handler/not-called-for-resumed-cancellation
fun handlerNotCalledForResumedCancellation() = afterSuspending {
    invokeOnCancellation { log("handler", it) }
    resumeWithException(cancellation("stop"))
}

// case: cancellable/handler/installed-after-an-ignored-resume
fun handlerInstalledAfterAnIgnoredResume() = afterSuspending {
    log("cancel", cancel(failure("cause")))
    logOutcome("resume") { resume("first") }
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
}
