// needs: core context dispatchers jobs deferred builders equality
@file:OptIn(DelicateCoroutinesApi::class)

package kcts.cases.builder.values

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun fromScope(scope: Scope, value: Any?) {
    enter(scope, queueDispatcher("queue")) { value }
    runAll()
}

private fun fromScopeLater(scope: Scope, value: Any?) {
    enter(scope, queueDispatcher("queue")) { holds() }
    runAll()
    unpark().resume(value)
    runAll()
}

private fun fromAsync(start: CoroutineStart, value: Any?) {
    val deferred = GlobalScope.async(queueDispatcher("queue"), start) { logged("block") { value } }
    runAll()
    callAwait(deferred)
}

private fun withEquals(pass: (Any?) -> Unit) {
    pass(liar())
    pass(touchy())
}

private fun withOwnObjects(pass: (Any?) -> Unit) {
    val job = named("job", Job())
    pass(failure("error"))
    pass(cancellation("stop"))
    pass(job)
    pass(named("handle", job.invokeOnCompletion {}))
    pass(null)
    job.complete()
}

// case: builder/equals/coroutine-scope
fun equalsCoroutineScope() = withEquals { fromScope(Scope.COROUTINE_SCOPE, it) }

// case: builder/equals/supervisor-scope
fun equalsSupervisorScope() = withEquals { fromScope(Scope.SUPERVISOR_SCOPE, it) }

// case: builder/equals/with-context-same-dispatcher
fun equalsWithContextSameDispatcher() = withEquals { fromScope(Scope.SAME_DISPATCHER, it) }

// case: builder/equals/with-context-unconfined
fun equalsWithContextUnconfined() = withEquals { value ->
    enterWith(Dispatchers.Unconfined, queueDispatcher("queue")) { value }
    runAll()
}

// case: builder/equals/with-context-other-dispatcher-after-suspending
fun equalsWithContextOtherDispatcherAfterSuspending() = withEquals { fromScopeLater(Scope.OTHER_DISPATCHER, it) }

// case: builder/equals/coroutine-scope-after-suspending
fun equalsCoroutineScopeAfterSuspending() = withEquals { fromScopeLater(Scope.COROUTINE_SCOPE, it) }

// case: builder/equals/undispatched-async
fun equalsUndispatchedAsync() = withEquals { fromAsync(CoroutineStart.UNDISPATCHED, it) }

// case: builder/own-objects/coroutine-scope
fun ownObjectsCoroutineScope() = withOwnObjects { fromScope(Scope.COROUTINE_SCOPE, it) }

// case: builder/own-objects/with-context-other-dispatcher
fun ownObjectsWithContextOtherDispatcher() = withOwnObjects { fromScope(Scope.OTHER_DISPATCHER, it) }

// case: builder/own-objects/async
fun ownObjectsAsync() = withOwnObjects { fromAsync(CoroutineStart.DEFAULT, it) }
