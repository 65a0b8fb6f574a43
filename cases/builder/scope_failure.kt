// needs: core context cancellable dispatchers jobs builders
package kcts.cases.builder.scopeFailure

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun runScope(scope: Scope, body: Body) {
    val caller = Job()
    enter(scope, contextWith(caller), body)
    runAll()
    logJobState("caller", caller)
    caller.complete()
}

private fun blockFails(scope: Scope) = runScope(scope) { fails() }

private fun blockFailsWithChild(scope: Scope) = runScope(scope) {
    launch(start = CoroutineStart.UNDISPATCHED) { logged("child") { waits() } }
    fails()
}

private fun childFails(scope: Scope) = runScope(scope) {
    launch { logged("child") { fails() } }
    waits()
}

private fun childFailsWithSibling(scope: Scope) = runScope(scope) {
    launch(start = CoroutineStart.UNDISPATCHED) { logged("sibling") { waits() } }
    launch(start = CoroutineStart.UNDISPATCHED) { logged("child") { fails() } }
    "value"
}

// case: builder/coroutine-scope/block-throws
fun coroutineScopeBlockThrows() = blockFails(Scope.COROUTINE_SCOPE)

// case: builder/with-context/other-dispatcher-block-throws
fun withContextOtherDispatcherBlockThrows() = blockFails(Scope.OTHER_DISPATCHER)

// case: builder/coroutine-scope/block-throws-and-cancels-a-child
fun coroutineScopeBlockThrowsAndCancelsAChild() = blockFailsWithChild(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/block-throws-and-cancels-a-child
fun supervisorScopeBlockThrowsAndCancelsAChild() = blockFailsWithChild(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-block-throws-and-cancels-a-child
fun withContextSameDispatcherBlockThrowsAndCancelsAChild() = blockFailsWithChild(Scope.SAME_DISPATCHER)

// case: builder/coroutine-scope/child-fails-and-cancels-the-block
fun coroutineScopeChildFailsAndCancelsTheBlock() = childFails(Scope.COROUTINE_SCOPE)

// case: builder/with-context/same-dispatcher-child-fails-and-cancels-the-block
fun withContextSameDispatcherChildFailsAndCancelsTheBlock() = childFails(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-child-fails-and-cancels-the-block
fun withContextOtherDispatcherChildFailsAndCancelsTheBlock() = childFails(Scope.OTHER_DISPATCHER)

// case: builder/coroutine-scope/child-fails-and-cancels-a-sibling
fun coroutineScopeChildFailsAndCancelsASibling() = childFailsWithSibling(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/block-throws
fun supervisorScopeBlockThrows() = blockFails(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-block-throws
fun withContextSameDispatcherBlockThrows() = blockFails(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-block-throws-and-cancels-a-child
fun withContextOtherDispatcherBlockThrowsAndCancelsAChild() = blockFailsWithChild(Scope.OTHER_DISPATCHER)
