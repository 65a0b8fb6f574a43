// needs: core context dispatchers jobs builders uncaught
package kcts.cases.builder.lastResort

import kcts.*
import kcts.cases.builder.shared.*
import kotlinx.coroutines.*

private fun handlerThrows(start: CoroutineStart) {
    val handler = CoroutineExceptionHandler { _, _ -> throw failure("broken") }
    Thread.setDefaultUncaughtExceptionHandler { _, _ -> log("last-resort") }
    enter(Scope.SUPERVISOR_SCOPE, handler + queueDispatcher("queue")) {
        launch(start = start) { logged("child") { fails() } }
        "value"
    }
    runAll()
    Thread.setDefaultUncaughtExceptionHandler(null)
}

// case: builder/supervisor-scope/outlasts-a-handler-that-throws
fun supervisorScopeOutlastsAHandlerThatThrows() = handlerThrows(CoroutineStart.DEFAULT)

// case: builder/launch/undispatched-does-not-throw-what-its-handler-does
fun launchUndispatchedDoesNotThrowWhatItsHandlerDoes() = handlerThrows(CoroutineStart.UNDISPATCHED)
