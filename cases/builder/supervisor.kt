// needs: core context cancellable dispatchers jobs deferred builders
package kcts.cases.builder.supervisor

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: builder/supervisor-scope/failing-launch-is-reported
fun supervisorScopeFailingLaunchIsReported() {
    val caller = Job()
    enter(Scope.SUPERVISOR_SCOPE, contextWith(caller)) {
        launch(start = CoroutineStart.UNDISPATCHED) { logged("sibling") { waits() } }
        launch { logged("child") { fails() } }
        waits()
    }
    for (i in 1..2) {
        runAll()
        unpark().resume(i)
    }
    runAll()
    logJobState("caller", caller)
    caller.complete()
}

// case: builder/supervisor-scope/failing-async-is-kept
fun supervisorScopeFailingAsyncIsKept() {
    val caller = Job()
    lateinit var deferred: Deferred<Any?>
    enter(Scope.SUPERVISOR_SCOPE, contextWith(caller)) {
        deferred = async { logged("child") { fails() } }
        "value"
    }
    runAll()
    callAwait(deferred)
    caller.complete()
}
