// needs: core context dispatchers jobs builders
package kcts.cases.builder.failedCaller

import kcts.*
import kcts.cases.builder.shared.*
import kotlinx.coroutines.*

private fun failedContext() = contextWith(Job().apply { completeExceptionally(failure("error")) })

// case: builder/failed-caller/cannot-enter-with-context
fun cannotEnterWithContext() {
    for (scope in listOf(Scope.SAME_CONTEXT, Scope.SAME_DISPATCHER, Scope.OTHER_DISPATCHER)) {
        enter(scope, failedContext()) { "value" }
        runAll()
    }
}

// case: builder/failed-caller/cannot-join-a-complete-job
fun cannotJoinACompleteJob() {
    call("join", failedContext()) { Job().apply { complete() }.join() }
    runAll()
}
