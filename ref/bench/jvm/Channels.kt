// The workloads of channels, select, Mutex and flows. All but flowOn stay on runBlocking's thread.
package bench

import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.selects.*
import kotlinx.coroutines.sync.*

const val SUBSCRIBERS = 1000

private const val BUFFER = 64
private const val CONTENDERS = 4

private fun CoroutineScope.ones(capacity: Int, count: Int): Channel<Int> {
    val channel = Channel<Int>(capacity)
    launch { repeat(count) { channel.send(1) } }
    return channel
}

private fun transfer(capacity: Int, size: Int) = runBlocking {
    val channel = ones(capacity, size)
    repeat(size) {
        val element = channel.receive()
        tally += element
    }
}

fun rendezvous(size: Int) = transfer(0, size)

fun buffered(size: Int) = transfer(BUFFER, size)

fun selectOfTwo(size: Int) = runBlocking {
    val left = ones(0, size / 2)
    val right = ones(0, size / 2)
    repeat(size) {
        val element = select<Int> {
            left.onReceive { it }
            right.onReceive { it }
        }
        tally += element
    }
}

fun mutex(size: Int) = runBlocking {
    val mutex = Mutex()
    repeat(CONTENDERS) {
        launch {
            repeat(size / CONTENDERS) {
                mutex.lock()
                yield()
                tally++
                mutex.unlock()
            }
        }
    }
}

fun pipeline(size: Int) = runBlocking {
    flow { repeat(size) { emit(0) } }.map { it + 1 }.filter { it > 0 }.collect { tally += it }
}

fun flowOn(size: Int) = runBlocking {
    val ones = flow { repeat(size) { emit(0) } }.map { it + 1 }
    ones.flowOn(otherThread).buffer().collect { tally += it }
}

fun fanOut(size: Int) = runBlocking {
    val hot = MutableSharedFlow<Int>()
    repeat(SUBSCRIBERS) { launch { hot.collect { tally += it } } }
    yield()
    repeat(size) { hot.emit(1) }
    yield()
    coroutineContext.cancelChildren()
}
