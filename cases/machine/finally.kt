// needs: core
package kcts.cases.machine.finally

import kcts.*
import kcts.cases.machine.*
import kotlin.coroutines.*

private suspend fun cleansUp(): Any? {
    try {
        return pause()
    } finally {
        log("finally")
        log("cleaned", pause())
    }
}

private fun resumeBoth(inTry: Result<Any?>, inFinally: Result<Any?>) {
    start { cleansUp() }
    unpark().resumeWith(inTry)
    unpark().resumeWith(inFinally)
}

// case: machine/finally/keeps-the-pending-value
fun pendingValue() = resumeBoth(Result.success(1), Result.success(2))

// case: machine/finally/keeps-the-pending-exception
fun pendingException() = resumeBoth(Result.failure(failure("boom")), Result.success(2))

// case: machine/finally/own-failure-replaces-the-outcome
fun failsItself() = resumeBoth(Result.failure(failure("boom")), Result.failure(failure("cleanup")))
