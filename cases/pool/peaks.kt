// needs: core context threads builders executors blocking timers parallelism pools
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.pool.peaks

import kcts.*
import kotlinx.coroutines.*

private fun runAtOnce(least: Int, most: Int, vararg dispatchers: CoroutineDispatcher) = runBlocking {
    var running = 0
    for (dispatcher in dispatchers) {
        repeat(most + 2) {
            launch(dispatcher) {
                if (locked { ++running } == least) signal("full")
                awaitSignal("go")
            }
        }
    }
    awaitSignal("full")
    holdThread(5)
    log("within-limit", locked { running } <= most)
    signal("go")
}

private fun fixedPool(size: Int) {
    val pool = newFixedThreadPoolContext(size, "pool")
    runAtOnce(size, size, pool)
    pool.close()
}

// case: pool/peaks/fixed-pool-of-one
fun fixedPoolOfOne() = fixedPool(1)

// case: pool/peaks/fixed-pool-of-seventy
fun fixedPoolOfSeventy() = fixedPool(70)

// case: pool/peaks/views-share-their-pool
fun viewsShareTheirPool() {
    val pool = newFixedThreadPoolContext(4, "pool")
    runAtOnce(4, 4, pool.limitedParallelism(2), pool.limitedParallelism(3), pool.limitedParallelism(1))
    pool.close()
}

// case: pool/peaks/view-does-not-widen-default
fun viewDoesNotWidenDefault() = runAtOnce(2, maxOf(2, processors()), Dispatchers.Default.limitedParallelism(Int.MAX_VALUE))

// case: pool/peaks/io-has-a-limit
fun ioHasALimit() = runAtOnce(64, maxOf(64, processors()), Dispatchers.IO)

// case: pool/peaks/view-of-io-has-a-limit
fun viewOfIoHasALimit() = runAtOnce(3, 3, Dispatchers.IO.limitedParallelism(3))

// case: pool/peaks/view-of-io-is-not-elastic-itself
fun viewOfIoIsNotElasticItself() = runAtOnce(2, 2, Dispatchers.IO.limitedParallelism(2).limitedParallelism(5))

// case: pool/peaks/io-and-its-views-add-up
fun ioAndItsViewsAddUp() = runAtOnce(
    64 + 3 + 2,
    maxOf(64, processors()) + 3 + 2,
    Dispatchers.IO,
    Dispatchers.IO.limitedParallelism(3),
    Dispatchers.IO.limitedParallelism(2),
)
