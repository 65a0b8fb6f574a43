// needs: core context cancellable dispatchers jobs builders
package kcts.cases.builder.nested

import kcts.*
import kotlinx.coroutines.*

private suspend fun losesAChild(scope: CoroutineScope) {
    scope.launch { throw failure("error") }
    stall()
}

private fun failUnderAPlainJob(scope: CoroutineScope) {
    CaseScope(scope.coroutineContext + Job(scope.coroutineContext.job)).launch { throw failure("error") }
}

// case: builder/nested/supervision-is-not-inherited
fun nestedSupervisionIsNotInherited() {
    calls("supervisor") {
        supervisorScope {
            logEnding("scope") { coroutineScope { losesAChild(this) } }
            logEnding("same") { withContext(element("element", CaseKey())) { losesAChild(this) } }
            logEnding("other") { withContext(queueDispatcher("other")) { losesAChild(this) } }
            launch(loggingHandler("own-handler")) { losesAChild(this) }
            1
        }
    }
    runAll()
}

// case: builder/nested/non-cancellable-shields-inner-scopes
fun nestedNonCancellableShieldsInnerScopes() {
    calls("caller") {
        cancel()
        logEnding("elsewhere") { withContext(NonCancellable) { withContext(queueDispatcher("other")) { 1 } } }
        logEnding("with-child") {
            withContext(NonCancellable) {
                coroutineScope {
                    launch { log("child") }
                    2
                }
            }
        }
        stall()
    }
    runAll()
}

// case: builder/nested/non-cancellable-among-other-elements
fun nestedNonCancellableAmongOtherElements() {
    calls("caller") {
        cancel()
        withContext(NonCancellable + element("element", CaseKey())) {
            stall()
            1
        }
    }
    proceed()
}

// case: builder/nested/value-is-lost-on-the-way-back-into-a-scope
fun nestedValueIsLostOnTheWayBackIntoAScope() {
    val caller = calls("outer") { coroutineScope { logEnding("inner") { withContext(queueDispatcher("other")) { 1 } } } }
    runNext()
    caller.cancel()
    runAll()
}

// case: builder/nested/plain-job-relays-to-a-scope
fun nestedPlainJobRelaysToAScope() {
    CaseScope(scopeOf()).launch { logEnding("scope") { coroutineScope { failUnderAPlainJob(this) } } }
    runAll()
}

// case: builder/nested/plain-job-fails-alone-in-a-supervisor-scope
fun nestedPlainJobFailsAloneInASupervisorScope() {
    CaseScope(scopeOf()).launch { logEnding("scope") { supervisorScope { failUnderAPlainJob(this) } } }
    runAll()
}
