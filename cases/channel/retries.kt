// needs: core context dispatchers jobs builders channels
package kcts.cases.channel.retries

import kcts.*
import kotlinx.coroutines.channels.*

// case: channel/retries/iterator-outlives-a-cancelled-wait
fun iteratorOutlivesACancelledWait() {
    val channel = Channel<Int>(2)
    val iterator = channel.iterator()
    calls("has-next") { iterator.hasNext() }.cancel()
    runAll()
    channel.trySend(1)
    channel.trySend(2)
    repeat(2) {
        calls("has-next") { iterator.hasNext() }
        runAll()
        logEnding("next") { iterator.next() }
    }
}
