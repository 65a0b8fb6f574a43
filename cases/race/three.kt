// needs: core threads cancellable jobs
package kcts.cases.race.three

import kcts.*
import kcts.cases.race.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: race/three/suspension-resume-and-cancel
fun threeSuspensionResumeAndCancel() = race {
    val stop = cancellation("stop")
    var cancelled = false
    val started = startRacer {
        suspendCancellableCoroutine<Any?> { startRivals({ it.resume(1) }, { cancelled = it.cancel(stop) }) }
    }
    joinRival()
    logResult("start", started)
    log("cancel", cancelled)
}

// case: race/three/handler-resume-and-cancel
fun threeHandlerResumeAndCancel() = race {
    logResult("start", startRacer { suspendCancellableCoroutine<Any?> { park(it) } })
    val continuation = unparkCancellable()
    val stop = cancellation("stop")
    var calls = 0
    startRivals({ continuation.resume(1) }, { continuation.cancel(stop) })
    continuation.invokeOnCancellation { calls++ }
    joinRival()
    log("handler-calls", calls)
}

// case: race/three/children-end
fun threeChildrenEnd() = race {
    val parent = Job()
    val first = Job(parent)
    val second = Job(parent)
    val third = Job(parent)
    parent.invokeOnCompletion { log("parent-completed", it) }
    parent.complete()
    startRivals({ second.complete() }, { third.complete() })
    first.complete()
    joinRival()
}

// case: race/three/handler-dispose-and-completion
fun threeHandlerDisposeAndCompletion() = race {
    val job = Job()
    var newCalls = 0
    var disposedCalls = 0
    val handle = job.invokeOnCompletion { disposedCalls++ }
    startRivals({ handle.dispose() }, { job.complete() })
    job.invokeOnCompletion { newCalls++ }
    joinRival()
    log("new-calls", newCalls)
    log("disposed-calls", disposedCalls)
}
