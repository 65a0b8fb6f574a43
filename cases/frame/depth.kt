// needs: core
package kcts.cases.frame.depth

import kcts.*
import kcts.cases.frame.*
import kotlin.coroutines.*

private const val DEPTH = 200_000

private suspend fun descend(n: Int): Int {
    pause()
    return if (n == 1) 1 else descend(n - 1) + 1
}

private fun unwind(last: Result<Any?>) {
    start { descend(DEPTH) }
    repeat(DEPTH - 1) { unpark().resume(null) }
    log("deepest")
    resumeParked(last)
}

// case: frame/depth/value-unwinds-200000-frames
fun withValue() = unwind(Result.success(null))

// case: frame/depth/exception-unwinds-200000-frames
fun withException() = unwind(Result.failure(failure("boom")))
