// needs: core exceptions context dispatchers jobs builders channels
package kcts.cases.channel.suppressed

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: channel/suppressed/later-exceptions-of-a-cancel
fun laterExceptionsOfACancel() {
    val channel = Channel<Throwable>(3) { throw it }
    for (name in listOf("oldest", "middle", "newest")) channel.trySend(failure(name))
    try {
        channel.cancel()
    } catch (e: Throwable) {
        log("cause", e.cause)
        log("suppressed", e.suppressedExceptions.size)
    }
}

// case: channel/suppressed/cause-of-a-refusal
fun causeOfARefusal() {
    val cause = failure("cause")
    for (policy in listOf(BufferOverflow.SUSPEND, BufferOverflow.DROP_OLDEST, BufferOverflow.DROP_LATEST)) {
        val channel = Channel<Int>(1, policy) { throw failure("error") }
        channel.close(cause)
        CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) {
            try {
                channel.send(1)
            } catch (e: Throwable) {
                log("suppressed", original(e).suppressedExceptions.firstOrNull())
            }
        }
        runAll()
    }
}
