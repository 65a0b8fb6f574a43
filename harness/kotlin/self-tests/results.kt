// needs: core
package kcts.selftest.results

import kcts.*
import kotlin.coroutines.resume
import kotlin.coroutines.resumeWithException

// case: self-test/results
// tests: with-machine
// log: call value 1; call thrown boom; call returned; call thrown boom
// log: call suspended; completion value "first"; completion thrown boom
// log: message "boom"; flags none; flags active,cancelled; value stop
fun results() {
    val boom = failure("boom")
    logResult("call") { 1 }
    logResult("call") { throw boom }
    logOutcome("call") { describe(1) }
    logOutcome("call") { throw boom }

    logResult("call") { park(completion()) }
    park(completion())
    unpark().resume("first")
    unpark().resumeWithException(boom)

    logMessage("message", boom)
    logFlags("flags", false, false, false)
    logFlags("flags", true, false, true)
    log("value", cancellation("stop"))
}
