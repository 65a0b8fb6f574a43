// needs: core context dispatchers jobs builders channels flows channel-flows
// Only a close lets the block of callbackFlow return, whatever else it has done to its channel.
package kcts.cases.buffer.leftopen

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun collect(kind: String, flow: Flow<Int>) {
    calls(kind) { flow.collect { } }
    runAll()
}

// case: buffer/left-open/after-a-close-handler
fun afterACloseHandler() = collect("collect", callbackFlow { invokeOnClose { } })

// case: buffer/left-open/after-values
fun afterValues() {
    collect("taken", callbackFlow { send(1); repeat(2) { yield() } })
    collect("buffered", callbackFlow { repeat(3) { send(1) } })
    collect("dropped", callbackFlow { repeat(3) { send(1) } }.conflate())
}
