// needs: core exceptions cancellable dispatchers uncaught
package kcts.cases.cancellable.lastResort

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: cancellable/handler/throws-to-the-last-resort
fun handlerThrowsToTheLastResort() = afterSuspending(queueDispatcher("queue")) {
    invokeOnCancellation { throw failure("error") }
    Thread.setDefaultUncaughtExceptionHandler { _, exception -> log("last-resort-cause", exception.cause) }
    val cancelled = runCatching { cancel(failure("cause")) }
    Thread.setDefaultUncaughtExceptionHandler(null)
    logResult("cancel", cancelled)
    runAll()
}
