// needs: core context dispatchers jobs builders flows channel-flows shared-flows sharing
package kcts.cases.sharing.sizes

import kcts.*
import kcts.cases.sharing.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun collectInto(got: MutableList<Int>, flow: Flow<Int>): Job =
    CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) { flow.collect { got.add(it) } }.also { runAll() }

private fun logRange(kind: String, got: List<Int>) = when {
    got.isEmpty() -> logName(kind, "nothing")
    got != (got.first()..got.last()).toList() -> logName(kind, "gaps")
    else -> logName(kind, "${got.first()}..${got.last()}")
}

private fun measure(policy: Policy, leaves: Boolean, replay: Int, buffered: Flow<Int>.() -> Flow<Int>) {
    val job = Job()
    val gate = Job()
    val hold = Job()
    val first = ArrayList<Int>()
    val late = ArrayList<Int>()
    var emitted = 0
    val numbers = flow<Int> {
        for (number in 1..200) {
            emit(number)
            emitted = number
        }
    }.onStart { gate.join() }
    val started = beginPolicy(policy)
    if (policy != Policy.Eagerly) cancelAndRun(gate)
    val shared = numbers.buffered().shareIn(CaseScope(scopeOf(job)), started, replay)
    val subscriber = collectInto(first, shared.onSubscription { hold.join() })
    cancelAndRun(gate)
    log("ahead", emitted)
    cancelAndRun(if (leaves) subscriber else hold)
    logRange("got", first)
    log("emitted", emitted)
    cancelAndRun(collectInto(late, shared))
    logRange("replayed", late)
    cancelAndRun(subscriber)
    cancelAndRun(hold)
    cancelAndRun(job)
}

private fun subscriberCatchesUp(replay: Int, buffered: Flow<Int>.() -> Flow<Int> = { this }) {
    for (policy in Policy.values()) measure(policy, false, replay, buffered)
}

private fun subscriberLeaves(replay: Int, buffered: Flow<Int>.() -> Flow<Int> = { this }) {
    measure(Policy.Eagerly, true, replay, buffered)
    measure(Policy.Lazily, true, replay, buffered)
}

// case: sharing/sizes/default-without-a-replay
fun defaultWithoutAReplay() = subscriberCatchesUp(0)

// case: sharing/sizes/default-holds-the-replay
fun defaultHoldsTheReplay() = subscriberCatchesUp(63)

// case: sharing/sizes/replay-of-the-default-size
fun replayOfTheDefaultSize() = subscriberCatchesUp(64)

// case: sharing/sizes/replay-above-the-default
fun replayAboveTheDefault() = subscriberCatchesUp(65)

// case: sharing/sizes/largest-replay
fun largestReplay() = subscriberCatchesUp(Int.MAX_VALUE)

// case: sharing/sizes/no-buffer
fun noBuffer() = subscriberCatchesUp(0) { buffer(0) }

// case: sharing/sizes/no-buffer-beside-the-replay
fun noBufferBesideTheReplay() = subscriberCatchesUp(2) { buffer(0) }

// case: sharing/sizes/buffer-adds-to-the-replay
fun bufferAddsToTheReplay() = subscriberCatchesUp(2) { buffer(3) }

// case: sharing/sizes/buffer-and-replay-above-the-default
fun bufferAndReplayAboveTheDefault() = subscriberCatchesUp(70) { buffer(80) }

// case: sharing/sizes/two-buffers-add-up
fun twoBuffersAddUp() = subscriberCatchesUp(0) { buffer(1).buffer(2) }

// case: sharing/sizes/buffer-of-the-default-size
fun bufferOfTheDefaultSize() = subscriberCatchesUp(0) { buffer() }

// case: sharing/sizes/unlimited-buffer
fun unlimitedBuffer() = subscriberCatchesUp(1) { buffer(Channel.UNLIMITED) }

// case: sharing/sizes/conflated-without-a-replay
fun conflatedWithoutAReplay() = subscriberCatchesUp(0) { conflate() }

// case: sharing/sizes/conflated-with-a-replay
fun conflatedWithAReplay() = subscriberCatchesUp(2) { conflate() }

// case: sharing/sizes/buffer-drops-the-oldest
fun bufferDropsTheOldest() = subscriberCatchesUp(1) { buffer(2, BufferOverflow.DROP_OLDEST) }

// case: sharing/sizes/buffer-drops-the-latest
fun bufferDropsTheLatest() = subscriberCatchesUp(1) { buffer(2, BufferOverflow.DROP_LATEST) }

// case: sharing/sizes/least-buffer-drops-the-latest
fun leastBufferDropsTheLatest() = subscriberCatchesUp(0) { buffer(0, BufferOverflow.DROP_LATEST) }

// case: sharing/sizes/only-the-replay-is-kept-for-nobody
fun onlyTheReplayIsKeptForNobody() = subscriberLeaves(2)

// case: sharing/sizes/no-buffer-waits-for-nobody
fun noBufferWaitsForNobody() = subscriberLeaves(0) { buffer(0) }
