// needs: core context interception dispatchers jobs builders
package kcts.cases.builder.context

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private class Surroundings {
    val keptKey = CaseKey()
    val replacedKey = CaseKey()
    val parent = named("parent", Job())
    val context = element("kept", keptKey) + element("old", replacedKey) + parent

    /** The parent's children are numbered like the job, so the log shows whether they are the same. */
    suspend fun lookAround(receiver: CoroutineScope) {
        val context = currentCoroutineContext()
        if (receiver.coroutineContext != context) log("receiver-differs")
        log("kept", context[keptKey])
        log("replaced", context[replacedKey])
        log("interceptor", context[ContinuationInterceptor])
        log("job", context[Job])
        parent.children.forEach { log("child", it) }
    }
}

private fun surrounded(scenario: (Surroundings) -> Unit) {
    val outer = Surroundings()
    scenario(outer)
    runAll()
    outer.parent.complete()
}

private fun ofScope(scope: Scope) = surrounded { outer -> enter(scope, outer.context) { outer.lookAround(this) } }

// case: builder/launch/context-has-its-own-job
fun launchContextHasItsOwnJob() = surrounded { outer ->
    val scope = CoroutineScope(outer.context)
    log("built", scope.launch(queueDispatcher("queue")) { logged("block") { outer.lookAround(this) } })
}

// case: builder/async/context-has-its-own-job
fun asyncContextHasItsOwnJob() = surrounded { outer ->
    val scope = CoroutineScope(outer.context)
    log("built", scope.async(queueDispatcher("queue")) { logged("block") { outer.lookAround(this) } })
}

// case: builder/coroutine-scope/has-its-own-job
fun coroutineScopeHasItsOwnJob() = ofScope(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/has-its-own-job
fun supervisorScopeHasItsOwnJob() = ofScope(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-context-has-its-own-job
fun withContextSameContextHasItsOwnJob() = ofScope(Scope.SAME_CONTEXT)

// case: builder/with-context/adds-and-replaces-elements
fun withContextAddsAndReplacesElements() = surrounded { outer ->
    val added = element("new", outer.replacedKey) + queueDispatcher("other")
    enterWith(added, outer.context + queueDispatcher("queue")) { outer.lookAround(this) }
}

// case: builder/with-context/same-dispatcher-replaces-an-element
fun withContextSameDispatcherReplacesAnElement() = surrounded { outer ->
    enterWith(element("added", outer.replacedKey), outer.context + queueDispatcher("queue")) { outer.lookAround(this) }
}
