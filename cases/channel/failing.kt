// needs: core context dispatchers jobs builders channels
package kcts.cases.channel.failing

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

private fun inAChild(kind: String, call: suspend () -> Unit) {
    calls(kind) { coroutineScope<Unit> { launch { call() } } }
    runAll()
}

private fun eachCall(channel: Channel<Int>) {
    inAChild("send") { channel.send(1) }
    inAChild("receive") { channel.receive() }
}

// case: channel/failing/closed-one-fails-the-scope
fun closedOneFailsTheScope() = eachCall(Channel<Int>().apply { close() })

// case: channel/failing/cancelled-one-only-ends-the-child
fun cancelledOneOnlyEndsTheChild() = eachCall(Channel<Int>().apply { cancel() })
