// needs: core context dispatchers jobs builders flows channel-flows shared-flows sharing
package kcts.cases.shared.configurations

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.channels.BufferOverflow.DROP_LATEST
import kotlinx.coroutines.channels.BufferOverflow.DROP_OLDEST
import kotlinx.coroutines.channels.BufferOverflow.SUSPEND
import kotlinx.coroutines.flow.*

private class Configuration(val name: String, val replay: Int, val extra: Int, val overflow: BufferOverflow)

private fun configurations() = listOf(
    Configuration("unbuffered", 0, 0, SUSPEND),
    Configuration("suspend-1", 1, 0, SUSPEND),
    Configuration("suspend-3", 1, 2, SUSPEND),
    Configuration("oldest-1", 0, 1, DROP_OLDEST),
    Configuration("oldest-3", 3, 0, DROP_OLDEST),
    Configuration("oldest-100", 0, 100, DROP_OLDEST),
    Configuration("latest-1", 1, 0, DROP_LATEST),
    Configuration("latest-3", 1, 2, DROP_LATEST),
)

private fun runAndCancel(job: Job) {
    runAll()
    job.cancel()
    runAll()
}

private fun play(kind: String, source: MutableSharedFlow<Int>, flow: Flow<Int>) {
    val hold = Job()
    val scope = CaseScope(scopeOf())
    var digits = ""
    val subscriber = flow.onEach { digits += it }.onEach { hold.join() }.launchIn(scope)
    runAll()
    for (i in 0..7) runAndCancel(scope.launch { source.emit(i) })
    hold.cancel()
    runAndCancel(subscriber)
    logName(kind, if (digits == "") "nothing" else digits)
}

private fun onShared(operator: Flow<Int>.() -> Flow<Int>) {
    for (c in configurations()) {
        val shared = MutableSharedFlow<Int>(c.replay, c.extra, c.overflow)
        play(c.name, shared, shared.operator())
    }
}

private fun onShareIn(operator: Flow<Int>.() -> Flow<Int>) {
    for (c in configurations().filter { it.overflow != SUSPEND }) {
        val source = MutableSharedFlow<Int>()
        val job = Job()
        val shared = source.buffer(c.extra, c.overflow).shareIn(CaseScope(scopeOf(job)), SharingStarted.Eagerly, c.replay)
        play(c.name, source, shared.operator())
        runAndCancel(job)
    }
}

// case: shared/configurations/buffer-of-zero
fun bufferOfZero() = onShared { buffer(0) }

// case: shared/configurations/flow-on
fun flowOn() = onShared { flowOn(queueDispatcher("other")) }

// case: shared/configurations/buffer-of-one
fun bufferOfOne() = onShared { buffer(1) }

// case: shared/configurations/default-buffer
fun defaultBuffer() = onShared { buffer() }

// case: shared/configurations/unlimited-buffer
fun unlimitedBuffer() = onShared { buffer(Channel.UNLIMITED) }

// case: shared/configurations/conflate
fun conflate() = onShared { conflate() }

// case: shared/configurations/conflated-buffer
fun conflatedBuffer() = onShared { buffer(Channel.CONFLATED) }

// case: shared/configurations/drop-oldest-of-default
fun dropOldestOfDefault() = onShared { buffer(onBufferOverflow = DROP_OLDEST) }

// case: shared/configurations/drop-oldest-of-one
fun dropOldestOfOne() = onShared { buffer(1, DROP_OLDEST) }

// case: shared/configurations/drop-oldest-of-two
fun dropOldestOfTwo() = onShared { buffer(2, DROP_OLDEST) }

// case: shared/configurations/drop-latest-of-zero
fun dropLatestOfZero() = onShared { buffer(0, DROP_LATEST) }

// case: shared/configurations/drop-latest-of-two
fun dropLatestOfTwo() = onShared { buffer(2, DROP_LATEST) }

// case: shared/configurations/buffer-of-zero-after-share-in
fun bufferOfZeroAfterShareIn() = onShareIn { buffer(0) }

// case: shared/configurations/buffer-of-one-after-share-in
fun bufferOfOneAfterShareIn() = onShareIn { buffer(1) }

// case: shared/configurations/conflate-after-share-in
fun conflateAfterShareIn() = onShareIn { conflate() }

// case: shared/configurations/drop-latest-of-two-after-share-in
fun dropLatestOfTwoAfterShareIn() = onShareIn { buffer(2, DROP_LATEST) }
