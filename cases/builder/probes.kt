// needs: core context probes dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.builder.probes

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun replace(original: Continuation<Any?>): Continuation<Any?> {
    log("created")
    val replacement = Continuation<Any?>(original.context) { result ->
        logResult("replacement", result)
        original.resumeWith(result)
    }
    return named("replacement", replacement)
}

private fun <T> watching(action: () -> T): T {
    installedProbes = Probes(::replace, resumed = { log("resumed", it) }, suspended = { log("suspended", it) })
    try {
        return action()
    } finally {
        installedProbes = null
    }
}

private fun builds(start: CoroutineStart) {
    val job = watching {
        val job = GlobalScope.async(queueDispatcher("queue"), start) { logged("block") { "value" } }
        log("built")
        runJob(job, start)
        job
    }
    logJobState("job", job)
}

// case: builder/probes/default-is-created-and-resumed
fun probesDefaultIsCreatedAndResumed() = builds(CoroutineStart.DEFAULT)

// case: builder/probes/lazy-is-created-and-resumed
fun probesLazyIsCreatedAndResumed() = builds(CoroutineStart.LAZY)

// case: builder/probes/atomic-is-created-and-resumed
fun probesAtomicIsCreatedAndResumed() = builds(CoroutineStart.ATOMIC)

// case: builder/probes/undispatched-is-created-and-resumed
fun probesUndispatchedIsCreatedAndResumed() = builds(CoroutineStart.UNDISPATCHED)

// case: builder/probes/scope-only-suspends
fun probesScopeOnlySuspends() {
    watching {
        call("scope", EmptyCoroutineContext) { coroutineScope { logged("block") { "value" } } }
        // No helpers here: the log counts frames.
        val caller = suspend { logResult("scope") { coroutineScope { logged("block") { holds() } } } }
        caller.startCoroutineUninterceptedOrReturn(Continuation(EmptyCoroutineContext) { it.getOrThrow() })
    }
    unpark().resume(1)
}
