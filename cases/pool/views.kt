// needs: core dispatchers builders parallelism
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.pool.views

import kcts.*
import kotlinx.coroutines.*

// case: pool/views/yield-with-a-free-worker
fun yieldWithAFreeWorker() {
    calls("call", queueDispatcher("queue").limitedParallelism(2)) { repeat(5000) { yield() } }
    runAll()
}

// case: pool/views/wider-one-is-the-view-itself
fun widerOneIsTheViewItself() {
    val view = queueDispatcher("queue").limitedParallelism(2)
    for (limit in 1..3) log("same", view.limitedParallelism(limit) === view)
}
