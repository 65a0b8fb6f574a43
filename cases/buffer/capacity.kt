// needs: core context cancellable dispatchers jobs builders job-helpers channels flows channel-flows
package kcts.cases.buffer.capacity

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: buffer/capacity/producer-runs-ahead
fun producerRunsAhead() {
    val numbers = flow<Int> {
        emit(1)
        emit(2)
        emit(3)
        log("buffered")
        emit(4)
        log("emitted")
    }.buffer(2)
    calls("collect") { numbers.collect { if (it == 1) stall() } }
    runAll()
    log("idle")
    proceed()
}

// case: buffer/capacity/rendezvous-runs-one-ahead
fun rendezvousRunsOneAhead() {
    val numbers = flow<Int> {
        emit(1)
        log("ahead")
        emit(2)
        log("emitted")
    }.buffer(0)
    calls("collect") { numbers.collect { if (it == 1) stall() } }
    runAll()
    log("idle")
    proceed()
}

// case: buffer/capacity/conflate-keeps-the-last
fun conflateKeepsTheLast() {
    val numbers = flow<Int> {
        emit(1)
        stall()
        emit(2)
        emit(3)
    }.conflate()
    calls("collect") {
        numbers.collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    runAll()
    proceed()
    proceed()
}

// case: buffer/capacity/conflated-is-a-capacity
fun conflatedIsACapacity() {
    val numbers = flow<Int> {
        emit(1)
        stall()
        emit(2)
        emit(3)
    }.buffer(Channel.CONFLATED)
    calls("collect") {
        numbers.collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    runAll()
    proceed()
    proceed()
}

// case: buffer/capacity/drops-the-latest
fun dropsTheLatest() {
    val numbers = flow<Int> {
        emit(1)
        stall()
        emit(2)
        emit(3)
        emit(4)
    }.buffer(2, BufferOverflow.DROP_LATEST)
    calls("collect") {
        numbers.collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    runAll()
    proceed()
    proceed()
}

// case: buffer/capacity/bad-capacity-is-refused
fun badCapacityIsRefused() {
    logOutcome("negative") { flowOf(1).buffer(-3) }
    logOutcome("conflated") { flowOf(1).buffer(Channel.CONFLATED, BufferOverflow.DROP_LATEST) }
}

// case: buffer/capacity/size-replaces-the-default
fun sizeReplacesTheDefault() {
    val numbers = channelFlow<Int> {
        send(1)
        send(2)
        log("buffered")
        send(3)
        log("sent")
    }.buffer().buffer(1).flowOn(queueDispatcher("other")).buffer()
    calls("collect") { numbers.collect { if (it == 1) stall() } }
    runAll()
    log("idle")
    proceed()
}

// case: buffer/capacity/size-reaches-a-channel-flow
fun sizeReachesAChannelFlow() {
    val numbers = channelFlow<Int> {
        send(1)
        log("ahead")
        send(2)
        log("sent")
    }.buffer(0)
    calls("collect") { numbers.collect { if (it == 1) stall() } }
    runAll()
    log("idle")
    proceed()
}

// case: buffer/capacity/sizes-add-up
fun sizesAddUp() {
    val numbers = flow<Int> {
        emit(1)
        repeat(3) { emit(2) }
        log("buffered")
        emit(3)
        log("emitted")
    }.buffer(1).buffer(2)
    calls("collect") { numbers.collect { if (it == 1) stall() } }
    runAll()
    log("idle")
    proceed()
}

// case: buffer/capacity/sizes-do-not-overflow
fun sizesDoNotOverflow() {
    val numbers = flow<Int> {
        repeat(200) { emit(1) }
        log("emitted")
    }.buffer(Channel.UNLIMITED).buffer(2)
    val collector = calls("collect") { numbers.collect { awaitCancellation() } }
    runAll()
    collector.cancel()
    runAll()
}

// case: buffer/capacity/operator-between-prevents-fusion
fun operatorBetweenPreventsFusion() {
    val numbers = flow<Int> {
        emit(1)
        emit(2)
        log("two-ahead")
        emit(3)
        log("emitted")
    }.buffer(0).map { it }.buffer(0)
    calls("collect") { numbers.collect { if (it == 1) stall() } }
    runAll()
    log("idle")
    proceed()
}

// case: buffer/capacity/dropping-replaces-the-earlier-size
fun droppingReplacesTheEarlierSize() {
    val numbers = flow<Int> {
        emit(1)
        stall()
        emit(2)
        emit(3)
    }.buffer(5).conflate()
    calls("collect") {
        numbers.collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    runAll()
    proceed()
    proceed()
}

// case: buffer/capacity/later-size-keeps-the-policy
fun laterSizeKeepsThePolicy() {
    val numbers = flow<Int> {
        emit(1)
        stall()
        emit(2)
        emit(3)
        emit(4)
    }.buffer(1, BufferOverflow.DROP_OLDEST).buffer(1)
    calls("collect") {
        numbers.collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    runAll()
    proceed()
    proceed()
}

private fun refuseSoonerOrLater(kind: String, capacity: Int, overflow: BufferOverflow) {
    calls(kind) { channelFlow<Int> { }.buffer(capacity, overflow).collect { } }
    runAll()
}

// case: buffer/capacity/bad-capacity-is-never-used
fun badCapacityIsNeverUsed() {
    refuseSoonerOrLater("negative", -3, BufferOverflow.SUSPEND)
    refuseSoonerOrLater("conflated", Channel.CONFLATED, BufferOverflow.DROP_LATEST)
}
