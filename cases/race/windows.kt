// needs: core context interception threads dispatchers jobs builders timers channels select
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.race.windows

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

/** For a runtime that keeps the other thread out meanwhile. */
private const val PATIENCE_IN_MILLISECONDS = 100

/** A runtime may keep its queue in pages. The call gets the last place of one. */
private const val PAGE = 32

/** The scripts have a letter for each step: see `act`. */
private class Window(val name: String, val meanwhile: String, val afterwards: String = "", val mayEndEitherWay: Boolean = false)

private class Trial(val capacity: Int) {
    /** Elements that were neither received nor reported. */
    var unaccounted = 0

    /** Those that have not returned. */
    var senders = 0
    val channel = Channel<Int>(capacity) { account() }
    val secondChannel = Channel<Unit>()
    val callersJob = Job()
    var othersJob = Job()
    val signalJob = Job()
    val cause = failure("cause")

    fun account(): String = "returned".also { locked { unaccounted -= 1 } }

    fun newElement(): Int = 1.also { locked { unaccounted += 1 } }

    fun endingBy(exception: Throwable?): String = when {
        exception != null && original(exception) === cause -> describe(exception)
        exception is CancellationException -> "cancelled"
        else -> "closed"
    }

    suspend fun endingOf(call: suspend Trial.() -> String): String = try {
        call()
    } catch (e: Throwable) {
        endingBy(e)
    }

    suspend fun send(): String = try {
        locked { senders += 1 }
        channel.send(newElement())
        "returned"
    } finally {
        locked { senders -= 1 }
    }

    suspend fun receive(): String = channel.receive().let { account() }

    fun start(call: suspend Trial.() -> String) =
        CoroutineScope(othersJob + Dispatchers.Unconfined).launch(start = CoroutineStart.UNDISPATCHED) { endingOf(call) }

    fun tryToTake(): Boolean = channel.tryReceive().isSuccess.also { if (it) account() }

    fun act(letters: String) {
        for (letter in letters) when (letter) {
            's' -> start { send() }
            'r' -> start { receive() }
            't' -> tryToTake()
            'T' -> if (!tryToTake()) log("missed") // There is an element, whoever comes first.
            'o' -> secondChannel.trySend(Unit)
            'e' -> channel.isEmpty
            'c' -> channel.close()
            'f' -> channel.close(cause)
            'x' -> channel.cancel()
            'j' -> callersJob.cancel()
            'd' -> signalJob.complete()
            'w' -> { // The others withdraw.
                othersJob.cancel()
                othersJob = Job()
            }
        }
    }

    /** This and the next log only what is amiss. */
    fun drain() {
        do {
            val isEmpty = channel.isEmpty
            val isTaken = tryToTake()
            if (isEmpty == isTaken && !channel.isClosedForReceive) log("is-empty", isEmpty)
        } while (isTaken)
    }

    fun measureTheBuffer() {
        act("rw")
        repeat(capacity + 1) { act("s") }
        if (senders != 1) log("senders-at-a-full-buffer", senders)
        act("T")
        if (senders != 0) log("senders-after-a-receive", senders)
    }

    fun overlap(isFull: Boolean, window: Window, call: suspend Trial.() -> String) {
        val rival = Shared<CaseThread?>(null)
        val hasRival = Shared(false)
        val hasActed = Shared(false)
        val outcome = Shared<String?>(null)
        fun letTheRivalIn() {
            if (hasRival.value) return
            hasRival.value = true
            rival.value = spawn("thread") {
                act(window.meanwhile)
                hasActed.value = true
            }
            repeat(PATIENCE_IN_MILLISECONDS) { if (!hasActed.value) holdThread(1) }
        }

        val held = if (isFull) capacity else 0
        repeat(PAGE - 1) { act(if (it < PAGE - 1 - held) "sr" else "s") }
        val holder = interceptor(intercept = { it.also { letTheRivalIn() } }, release = {})
        CoroutineScope(callersJob + holder).launch(start = CoroutineStart.UNDISPATCHED) { outcome.value = endingOf(call) }
        letTheRivalIn()
        rival.value!!.join()
        act(window.afterwards)
        logName(window.name, outcome.value?.let { if (window.mayEndEitherWay) "ended" else it } ?: "waits")
        drain()
        if (!channel.isClosedForSend) measureTheBuffer()
        act("xjd")
        othersJob.complete()
        if (unaccounted != 0) log("unaccounted", unaccounted)
    }
}

/** Each window is played without a buffer and with one. */
private fun play(isFull: Boolean, windows: List<Window>, call: suspend Trial.() -> String) {
    for (window in windows) for (capacity in 0..1) Trial(capacity).overlap(isFull, window, call)
}

private fun ofAReceiver() = listOf(
    Window("element", "s"),
    Window("overtaken", "sssTT"),
    Window("last-element", "sc"),
    Window("element-and-stop", "sj", mayEndEitherWay = true),
    Window("close", "c"),
    Window("failure", "f"),
    Window("cancel", "x"),
)

private fun ofASender() = listOf(
    Window("receiver", "r"),
    Window("receivers", "rr"),
    Window("receivers-leave", "rrw", "r"),
    Window("tries", "tt", "t"),
    Window("look", "te", "t"),
    Window("tries-and-senders", "ttss", "ttt"),
    Window("tries-and-stop", "tts", "j", mayEndEitherWay = true),
    Window("sender-and-try", "sT", "t"),
    Window("tries-and-close", "ttc", "t", mayEndEitherWay = true),
    Window("look-and-close", "ec", "t", mayEndEitherWay = true),
    Window("room-and-cancel", "tx", mayEndEitherWay = true),
)

private fun ofACancel() = listOf(Window("cancel", "x"), Window("failure-and-cancel", "fx"))

// case: race/windows/of-send
fun ofSend() = play(isFull = true, ofASender() + ofACancel()) { send() }

// case: race/windows/of-receive
fun ofReceive() = play(isFull = false, ofAReceiver()) { receive() }

// case: race/windows/of-receive-catching
fun ofReceiveCatching() = play(isFull = false, ofAReceiver()) {
    val result = channel.receiveCatching()
    if (result.isSuccess) account() else endingBy(result.exceptionOrNull())
}

// case: race/windows/of-has-next
fun ofHasNext() = play(isFull = false, ofAReceiver()) {
    val iterator = channel.iterator()
    if (iterator.hasNext()) iterator.next().let { account() } else "closed"
}

private suspend fun Trial.onlySend(): String = select { channel.onSend(newElement()) { "returned" } }

// case: race/windows/of-on-send
fun ofOnSend() = play(isFull = true, ofASender()) { onlySend() }

// case: race/windows/of-on-send-and-cancel
fun ofOnSendAndCancel() = play(isFull = true, ofACancel()) { onlySend() }

private suspend fun Trial.receiveOrJoin(): String = select {
    channel.onReceive { account() }
    signalJob.onJoin { "returned" }
}

// case: race/windows/of-on-receive
fun ofOnReceive() = play(isFull = false, ofAReceiver()) { receiveOrJoin() }

// case: race/windows/of-two-clauses
fun ofTwoClauses() =
    play(isFull = false, listOf(Window("second", "d"), Window("both", "sd"), Window("both-reversed", "ds"))) { receiveOrJoin() }

// case: race/windows/of-two-channels
fun ofTwoChannels() = play(isFull = true, listOf(Window("tries-at-both", "ott", "t"))) {
    select {
        channel.onSend(newElement()) { "returned" }
        secondChannel.onReceive { "returned" }
    }
}
