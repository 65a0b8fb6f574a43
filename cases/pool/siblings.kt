// needs: core dispatchers builders parallelism
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.pool.siblings

import kcts.*
import kotlinx.coroutines.*

// case: pool/siblings/share-the-limit-of-their-view
fun shareTheLimitOfTheirView() {
    var running = 0
    var most = 0
    var ended = 0
    val outer = queueDispatcher("queue").limitedParallelism(2)
    repeat(3) {
        GlobalScope.launch(outer.limitedParallelism(1)) {
            running++
            most = maxOf(most, running)
            runAll()
            running--
            ended++
        }
    }
    runAll()
    log("within-the-limit", most <= 2)
    log("ended", ended)
}
