// needs: core context threads dispatchers builders executors blocking parallelism pools channels
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.pool.threads

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: pool/threads/fixed-pool-has-its-size
fun fixedPoolHasItsSize() {
    val pool = newFixedThreadPoolContext(3, "pool")
    runBlocking {
        repeat(2) { launch(pool) { awaitSignal("go") } }
        launch(pool) {
            log("third")
            signal("go")
        }
    }
    pool.close()
}

// case: pool/threads/fixed-pool-needs-a-thread
fun fixedPoolNeedsAThread() {
    logOutcome("pool") { newFixedThreadPoolContext(0, "pool") }
}

// case: pool/threads/io-has-sixty-four
fun ioHasSixtyFour() {
    runBlocking {
        repeat(63) { launch(Dispatchers.IO) { awaitSignal("go") } }
        launch(Dispatchers.IO) {
            log("last")
            signal("go")
        }
    }
}

// case: pool/threads/io-does-not-starve-default
fun ioDoesNotStarveDefault() {
    runBlocking {
        repeat(64) { launch(Dispatchers.IO) { awaitSignal("go") } }
        launch(Dispatchers.Default) {
            log("default")
            signal("go")
        }
    }
}

// case: pool/threads/views-of-io-are-elastic
fun viewsOfIoAreElastic() {
    val view = Dispatchers.IO.limitedParallelism(70)
    runBlocking {
        repeat(69) { launch(view) { awaitSignal("go") } }
        launch(view) {
            log("last")
            signal("go")
        }
    }
}

// case: pool/threads/view-of-default-runs-everything
fun viewOfDefaultRunsEverything() {
    val view = Dispatchers.Default.limitedParallelism(1)
    val done = Channel<Int>(Channel.UNLIMITED)
    runBlocking {
        repeat(40) {
            launch(view) {
                yield()
                done.send(1)
            }
        }
        repeat(40) { done.receive() }
        log("all")
    }
}

// case: pool/threads/each-dispatcher-needs-a-positive-limit
fun eachDispatcherNeedsAPositiveLimit() {
    logOutcome("negative") { queueDispatcher("queue").limitedParallelism(-1) }
    logOutcome("view") { queueDispatcher("queue").limitedParallelism(1).limitedParallelism(0) }
    logOutcome("default") { Dispatchers.Default.limitedParallelism(0) }
    logOutcome("io") { Dispatchers.IO.limitedParallelism(0) }
}
