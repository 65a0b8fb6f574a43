// needs: core context cancellable dispatchers jobs builders
package kcts.cases.builder.nested

import kcts.*
import kotlinx.coroutines.*

private suspend fun losesAChild(scope: CoroutineScope) {
    scope.launch { throw failure("error") }
    stall()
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
