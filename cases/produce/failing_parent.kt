// needs: core context dispatchers jobs builders produce
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.produce.failingParent

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: produce/failing-parent/ends-await-close
fun endsAwaitClose() {
    val parent = Job()
    CaseScope(scopeOf(parent)).produce<Int> { logEnding("await-close") { awaitClose { log("cleanup") } } }
    runAll()
    parent.completeExceptionally(failure("error"))
    runAll()
}
