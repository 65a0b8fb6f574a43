// needs: core context dispatchers jobs flows channel-flows shared-flows sharing state-flows
package kcts.cases.shared.operators

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun play(source: MutableSharedFlow<Int>, flow: Flow<Int?>) {
    val hold = Job()
    runAll()
    val subscriber = flow.onEach {
        log("got", it)
        hold.join()
    }.launchIn(CaseScope(scopeOf()))
    for (i in 1..5) {
        runAll()
        source.tryEmit(i % 5)
    }
    runAll()
    hold.cancel()
    runAll()
    subscriber.cancel()
    runAll()
}

private fun replayingZero() = MutableSharedFlow<Int>(1).apply { tryEmit(0) }

private fun onShared(operators: Flow<Int?>.() -> Flow<Int?>) {
    val shared = replayingZero()
    play(shared, shared.operators())
}

private fun onState(operators: Flow<Int?>.() -> Flow<Int?>) {
    val state = MutableStateFlow(0)
    play(state, state.operators())
}

private fun onShareIn(operators: Flow<Int?>.() -> Flow<Int?>) {
    val source = replayingZero()
    val job = Job()
    play(source, source.buffer(1).shareIn(CaseScope(scopeOf(job)), SharingStarted.Eagerly, 1).operators())
    job.cancel()
    runAll()
}

private fun onStateIn(operators: Flow<Int?>.() -> Flow<Int?>) {
    val source = replayingZero()
    val job = Job()
    play(source, source.stateIn(CaseScope(scopeOf(job)), SharingStarted.Eagerly, null).operators())
    job.cancel()
    runAll()
}

// case: shared/operators/have-no-effect-on-a-shared-flow
fun haveNoEffectOnASharedFlow() = onShared { buffer(0).cancellable().flowOn(queueDispatcher("other")).buffer(0) }

// case: shared/operators/have-no-effect-on-share-in
fun haveNoEffectOnShareIn() = onShareIn { buffer(0).cancellable().flowOn(queueDispatcher("other")).buffer(0) }

// case: shared/operators/buffer-of-one-adds-room
fun bufferOfOneAddsRoom() = onShared { flowOn(queueDispatcher("other")).buffer(1) }

// case: shared/operators/default-buffer-adds-room
fun defaultBufferAddsRoom() = onShared { buffer() }

// case: shared/operators/conflate-keeps-the-latest
fun conflateKeepsTheLatest() = onShared { conflate() }

// case: shared/operators/have-no-effect-on-a-state-flow
fun haveNoEffectOnAStateFlow() = onState { buffer(0).cancellable().flowOn(queueDispatcher("other")).conflate().buffer(Channel.CONFLATED) }

// case: shared/operators/have-no-effect-on-state-in
fun haveNoEffectOnStateIn() = onStateIn { buffer(0).cancellable().flowOn(queueDispatcher("other")).conflate().buffer(Channel.CONFLATED) }

// case: shared/operators/buffer-of-one-keeps-states
fun bufferOfOneKeepsStates() = onState { buffer(1) }

// case: shared/operators/buffer-after-conflate-keeps-states
fun bufferAfterConflateKeepsStates() = onState { conflate().buffer(2) }

// case: shared/operators/default-buffer-keeps-states
fun defaultBufferKeepsStates() = onState { buffer() }

// case: shared/operators/buffer-drops-the-oldest-states
fun bufferDropsTheOldestStates() = onState { buffer(2, BufferOverflow.DROP_OLDEST) }

// case: shared/operators/buffer-drops-the-latest-states
fun bufferDropsTheLatestStates() = onState { buffer(1, BufferOverflow.DROP_LATEST) }
