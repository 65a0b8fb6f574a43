// needs: core context dispatchers jobs channels produce
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.produce.arguments

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: produce/arguments/await-close-needs-no-block
fun awaitCloseNeedsNoBlock() {
    CaseScope(scopeOf()).produce<Int>(capacity = 1) {
        close()
        logEnding("await") { awaitClose() }
    }
    runAll()
}

// case: produce/arguments/cancel-keeps-its-cause
fun cancelKeepsItsCause() {
    val channel = CaseScope(scopeOf()).produce { send(1) }
    runAll()
    channel.cancel(cancellation("stop"))
    runAll()
    log("cause", channel.tryReceive().exceptionOrNull())
}
