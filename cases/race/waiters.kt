// needs: core context threads cancellable dispatchers jobs builders channels flows shared-flows
package kcts.cases.race.waiters

import kcts.*
import kcts.cases.race.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: race/waiters/cancel-against-a-new-sender
fun cancelAgainstANewSender() = race {
    val channel = Channel<Int> { log("undelivered", it) }
    val job = Job()
    val scope = scopeOf(job)
    gatherEvents()
    startRival { job.cancel() }
    calls("send", scope) { channel.send(1) }
    joinRival()
    runAll()
    logGathered()
    logChannelResult("receive", channel.tryReceive())
}

// case: race/waiters/cancel-against-room-for-an-emit
fun cancelAgainstRoomForAnEmit() = race {
    val shared = MutableSharedFlow<Unit>(1)
    val idle = shared.onSubscription { Job().join() }
    val first = idle.launchIn(CaseScope(scopeOf()))
    val emitter = CaseScope(scopeOf()).launch { repeat(2) { shared.emit(Unit) } }
    runAll()
    first.cancel()
    startRival { emitter.cancel() }
    runNext()
    joinRival()
    runAll()
    val second = idle.launchIn(CaseScope(scopeOf()))
    runAll()
    log("try-emit", shared.tryEmit(Unit))
    second.cancel()
    runAll()
}

// case: race/waiters/two-resumes-after-a-cancel
fun twoResumesAfterACancel() = race {
    logResult("start", startRacer { suspendCancellableCoroutine<Any?> { park(it) } })
    val continuation = unparkCancellable()
    continuation.cancel(cancellation("stop"))
    var rivals = Result.success(Unit)
    startRival { rivals = runCatching { continuation.resume(2) } }
    val own = runCatching { continuation.resume(1) }
    joinRival()
    log("refused", listOf(own, rivals).count { it.isFailure })
}
