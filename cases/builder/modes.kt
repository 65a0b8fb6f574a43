// needs: core context dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.builder.modes

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

/** What is running now, and what was when the block started. */
private class Places(var place: String = "builder", var startedIn: String = "never") {
    suspend fun note(scope: CoroutineScope) {
        startedIn = place
    }
}

private class HandWritten(private val places: Places) : suspend (CoroutineScope) -> Unit {
    override suspend fun invoke(scope: CoroutineScope) = places.note(scope)
}

private typealias BlockOf = (Places) -> suspend (CoroutineScope) -> Unit

private class AtOnce(private val places: Places, private val needed: Boolean) : CoroutineDispatcher() {
    override fun isDispatchNeeded(context: CoroutineContext) = needed

    override fun dispatch(context: CoroutineContext, block: Runnable) {
        val outer = places.place
        places.place = "task"
        block.run()
        places.place = outer
    }
}

private fun Places.placeOf(
    blockOf: BlockOf,
    dispatcher: CoroutineContext,
    start: CoroutineStart,
    isAsync: Boolean,
    isCancelled: Boolean,
): String {
    val context = if (isCancelled) cancelledJob() + dispatcher else dispatcher
    val block: suspend CoroutineScope.() -> Unit = blockOf(this)
    val job = if (isAsync) GlobalScope.async(context, start, block) else GlobalScope.launch(context, start, block)
    place = "too-soon"
    if (start == CoroutineStart.LAZY) {
        runAll()
        place = "start"
        job.start()
    }
    place = "task"
    runAll()
    return startedIn
}

private fun inMode(kind: String, start: CoroutineStart, blockOf: BlockOf, dispatcher: (Places) -> CoroutineDispatcher) {
    val line = (0..3).joinToString(",") {
        val places = Places()
        places.placeOf(blockOf, dispatcher(places), start, it % 2 == 1, it >= 2)
    }
    logName(kind, line)
}

private fun lambdaOf(places: Places): suspend (CoroutineScope) -> Unit = { places.startedIn = places.place }

private fun inEachMode(blockOf: BlockOf = ::lambdaOf, dispatcher: (Places) -> CoroutineDispatcher) {
    inMode("default", CoroutineStart.DEFAULT, blockOf, dispatcher)
    inMode("lazy", CoroutineStart.LAZY, blockOf, dispatcher)
    inMode("atomic", CoroutineStart.ATOMIC, blockOf, dispatcher)
    inMode("undispatched", CoroutineStart.UNDISPATCHED, blockOf, dispatcher)
}

// case: builder/modes/on-a-queue
fun onAQueue() = inEachMode { queueDispatcher("queue") }

// case: builder/modes/on-a-dispatcher-that-runs-at-once
fun onADispatcherThatRunsAtOnce() = inEachMode { AtOnce(it, needed = true) }

// case: builder/modes/on-a-dispatcher-that-is-not-needed
fun onADispatcherThatIsNotNeeded() = inEachMode { AtOnce(it, needed = false) }

// case: builder/modes/on-unconfined
fun onUnconfined() = inEachMode { Dispatchers.Unconfined }

// case: builder/modes/reference-on-a-queue
fun referenceOnAQueue() = inEachMode({ it::note }) { queueDispatcher("queue") }

// case: builder/modes/reference-on-unconfined
fun referenceOnUnconfined() = inEachMode({ it::note }) { Dispatchers.Unconfined }

// case: builder/modes/hand-written-on-a-queue
fun handWrittenOnAQueue() = inEachMode({ HandWritten(it) }) { queueDispatcher("queue") }

// case: builder/modes/hand-written-on-unconfined
fun handWrittenOnUnconfined() = inEachMode({ HandWritten(it) }) { Dispatchers.Unconfined }
