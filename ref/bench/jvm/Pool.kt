// The workloads that contend on a pool of threads.
package bench

import java.util.concurrent.atomic.AtomicLong
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.sync.*

private const val POOL_THREADS = 8
private const val BUFFER = 64
private const val PAIRS = 4 // of a sender and a receiver
private const val CONTENDERS = 100

@OptIn(DelicateCoroutinesApi::class)
private val pool = newFixedThreadPoolContext(POOL_THREADS, "pool")

fun contendedChannel(size: Int) {
    val channel = Channel<Int>(BUFFER)
    val received = AtomicLong()
    runBlocking(pool) {
        repeat(PAIRS) {
            launch { repeat(size / PAIRS) { channel.send(1) } }
            launch {
                var sum = 0L
                repeat(size / PAIRS) { sum += channel.receive() }
                received.addAndGet(sum)
            }
        }
    }
    tally += received.get()
}

/** All wait before the first may lock. Otherwise each could finish before the next has begun. */
fun contendedMutex(size: Int) = runBlocking(pool) {
    val mutex = Mutex(locked = true)
    repeat(CONTENDERS) {
        launch(start = CoroutineStart.UNDISPATCHED) {
            repeat(size / CONTENDERS) {
                mutex.lock()
                tally++
                mutex.unlock()
            }
        }
    }
    mutex.unlock()
}
