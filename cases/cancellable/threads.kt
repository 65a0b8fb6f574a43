// needs: core threads cancellable
package kcts.cases.cancellable.threads

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: cancellable/threads/continues-on-resumers-thread
fun threadsContinuesOnResumersThread() = afterSuspending {
    onThread("thread1") { resume("first") }
}

// case: cancellable/threads/cancelled-while-block-runs
fun threadsCancelledWhileBlockRuns() = insideBlock {
    invokeOnCancellation { log("handler", it) }
    onThread("thread1") { log("cancel", cancel(failure("cause"))) }
}
