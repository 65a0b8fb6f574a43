// needs: core context cancellable dispatchers jobs builders channels
package kcts.cases.channel.iteration

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: channel/iteration/ends-with-the-close
fun endsWithTheClose() {
    val channel = Channel<Int>()
    val iterator = channel.iterator()
    calls("has-next") { iterator.hasNext() }
    channel.trySend(1)
    runAll()
    logEnding("next") { iterator.next() }
    calls("has-next") { iterator.hasNext() }
    channel.close()
    runAll()
    logEnding("next") { iterator.next() }
}

// case: channel/iteration/throws-the-cause
fun throwsTheCause() {
    val channel = Channel<Int>(1)
    val iterator = channel.iterator()
    channel.trySend(1)
    channel.close(failure("cause"))
    calls("has-next") { iterator.hasNext() }
    logEnding("next") { iterator.next() }
    calls("has-next") { iterator.hasNext() }
    runAll()
}

// case: channel/iteration/wakes-with-the-cause
fun wakesWithTheCause() {
    val channel = Channel<Int>()
    val iterator = channel.iterator()
    calls("has-next") { iterator.hasNext() }
    channel.close(failure("cause"))
    runAll()
}

// case: channel/iteration/has-next-takes-one-element
fun hasNextTakesOneElement() {
    val channel = Channel<Int>(3)
    val iterator = channel.iterator()
    channel.trySend(1)
    channel.trySend(2)
    channel.trySend(3)
    calls("has-next") {
        iterator.hasNext()
        iterator.hasNext()
    }
    logChannelResult("other", channel.tryReceive())
    logEnding("next") { iterator.next() }
}

// case: channel/iteration/next-needs-has-next
fun nextNeedsHasNext() {
    val channel = Channel<Int>(2)
    val iterator = channel.iterator()
    channel.trySend(1)
    channel.trySend(2)
    calls("has-next") { iterator.hasNext() }
    repeat(2) { logEnding("next") { iterator.next() } }
}

// case: channel/iteration/consume-each-to-the-end
fun consumeEachToTheEnd() {
    val channel = Channel<Int>(1)
    calls("consume") { channel.consumeEach { log("got", it) } }
    channel.trySend(1)
    channel.trySend(2)
    channel.close()
    runAll()
}

// case: channel/iteration/consume-each-cancels-on-failure
fun consumeEachCancelsOnFailure() {
    val channel = Channel<Int>(2) { log("undelivered", it) }
    channel.trySend(1)
    channel.trySend(2)
    calls("consume") { channel.consumeEach { throw failure("error") } }
    logChannelResult("send", channel.trySend(3))
}

// case: channel/iteration/consume-each-cancels-when-cancelled
fun consumeEachCancelsWhenCancelled() {
    val channel = Channel<Int>()
    val consumer = calls("consume") { channel.consumeEach { log("got", it) } }
    consumer.cancel()
    runAll()
    logChannelResult("send", channel.trySend(1))
}

// case: channel/iteration/each-iterator-has-its-own-element
fun eachIteratorHasItsOwnElement() {
    val channel = Channel<Int>(3)
    for (i in 1..3) channel.trySend(i)
    val first = channel.iterator()
    val second = channel.iterator()
    calls("has-next") {
        second.hasNext()
        first.hasNext()
    }
    logEnding("first") { first.next() }
    logEnding("second") { second.next() }
    logChannelResult("left", channel.tryReceive())
}

// case: channel/iteration/consume-each-waits-for-its-action
fun consumeEachWaitsForItsAction() {
    val channel = Channel<Int>(3) { log("undelivered", it) }
    for (i in 1..3) channel.trySend(i)
    val consumer = calls("consume") {
        channel.consumeEach {
            log("got", it)
            stall()
        }
    }
    log("idle")
    proceed()
    consumer.cancel()
    runAll()
}
