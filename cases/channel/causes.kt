// needs: core exceptions context dispatchers jobs builders channels
package kcts.cases.channel.causes

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

private fun logParts(kind: String, result: ChannelResult<Any?>) {
    log(kind, result.isClosed)
    log("exception", result.exceptionOrNull())
}

// case: channel/causes/only-a-closed-result-has-one
fun onlyAClosedResultHasOne() {
    val channel = Channel<Any?>(1)
    logParts("empty", channel.tryReceive())
    logParts("sent", channel.trySend(failure("element")))
    logParts("full", channel.trySend(2))
    logParts("received", channel.tryReceive())
    channel.cancel(cancellation("stop"))
    logParts("cancelled", channel.tryReceive())
}

// case: channel/causes/is-the-very-object
fun isTheVeryObject() {
    val channel = Channel<Int>(Channel.CONFLATED)
    val cause = failure("cause")
    channel.close(cause)
    fun logIfTheCause(kind: String, exception: suspend () -> Throwable?) {
        CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) { log(kind, exception() === cause) }
        runAll()
    }
    logIfTheCause("send") { runCatching { channel.send(1) }.exceptionOrNull() }
    logIfTheCause("receive") { runCatching { channel.receive() }.exceptionOrNull() }
    logIfTheCause("catching") { channel.receiveCatching().exceptionOrNull() }
}

private fun logWhatCancelWraps(thrown: Throwable) {
    val channel = Channel<Int>(1) { throw thrown }
    channel.trySend(1)
    val result = runCatching { channel.cancel() }
    logOutcome("cancel") { result.getOrThrow() }
    result.onFailure { log("cause", it.cause) }
}

// case: channel/causes/wrapper-holds-what-the-callback-threw
fun wrapperHoldsWhatTheCallbackThrew() {
    logWhatCancelWraps(failure("error"))
    logWhatCancelWraps(cancellation("stop"))
}

// case: channel/causes/handler-runs-after-a-throwing-callback
fun handlerRunsAfterAThrowingCallback() {
    val channel = Channel<Int>(1) { throw failure("error") }
    channel.invokeOnClose { logCause("handler", it) }
    channel.trySend(1)
    logOutcome("cancel") { channel.cancel() }
}

/** The close's cause is the action's exception, or a cancellation that has it as its cause. */
private fun logWhyConsumingEnds(thrown: Throwable) {
    val channel = Channel<Int>(1)
    channel.trySend(1)
    calls("consume") { channel.consumeEach { throw thrown } }
    runAll()
    val cause = channel.tryReceive().exceptionOrNull()
    log("cause", if (cause === thrown) cause else cause?.cause)
}

// case: channel/causes/consume-each-cancels-with-the-exception
fun consumeEachCancelsWithTheException() {
    logWhyConsumingEnds(failure("error"))
    logWhyConsumingEnds(cancellation("stop"))
}
