// needs: core context threads delay jobs builders executors blocking timers
package kcts.cases.dispatch.blockingWakes

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun blockOnDefault(
    kind: String,
    parent: CoroutineContext = EmptyCoroutineContext,
    block: suspend CoroutineScope.() -> Unit,
) = logEnding(kind) { runBlocking(parent + Dispatchers.Default, block) }

private suspend fun thenEnd(action: () -> Unit) {
    delay(3)
    action()
}

// case: dispatch/blocking/each-ending-elsewhere-wakes-it
fun blockingEachEndingElsewhereWakesIt() {
    val parent = Job()
    blockOnDefault("returns") { thenEnd {} }
    blockOnDefault("fails") { thenEnd { throw failure("error") } }
    blockOnDefault("cancels-itself") { thenEnd { cancel() } }
    blockOnDefault("throws-a-cancellation") { thenEnd { throw cancellation("stop") } }
    blockOnDefault("parent-is-cancelled", parent) { thenEnd { parent.cancel() } }
    blockOnDefault("child-fails") { launch { thenEnd { throw failure("error") } } }
}
