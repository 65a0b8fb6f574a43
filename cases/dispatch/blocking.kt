// needs: core context blocking
package kcts.cases.dispatch.blocking

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: dispatch/blocking/returns-the-value
fun blockingReturnsTheValue() {
    val key = CaseKey()
    logResult("run-blocking") {
        runBlocking(element("element", key)) {
            log("block", coroutineContext[key])
            "value"
        }
    }
}

// case: dispatch/blocking/throws-the-exception
fun blockingThrowsTheException() = logResult("run-blocking") { runBlocking<Any?> { throw failure("error") } }

// case: dispatch/blocking/throws-a-cancellation-too
fun blockingThrowsACancellationToo() = logResult("run-blocking") {
    runBlocking<Any?> { throw cancellation("error") }
}
