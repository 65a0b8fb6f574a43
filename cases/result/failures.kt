// needs: core
package kcts.cases.result.failures

import kcts.*
import kcts.cases.result.*
import kotlin.coroutines.*
import kotlin.coroutines.cancellation.CancellationException

// case: result/exception/is-the-same-object-each-time
fun sameObject() {
    val boom = failure("boom")
    passThrough(Result.failure(boom))
    passThrough(Result.failure(boom))
}

// case: result/exception/keeps-its-class
fun classes() {
    passThrough(Result.failure(IllegalArgumentException("failed")))
    passThrough(Result.failure(IllegalStateException("failed")))
    passThrough(Result.failure(NoSuchElementException("failed")))
    passThrough(Result.failure(Throwable("failed")))
}

// case: result/exception/cancellation-is-an-ordinary-failure
fun cancellation() = passThrough(Result.failure(CancellationException("failed")))
