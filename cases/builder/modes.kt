// needs: core context dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.builder.modes

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

/** What is running now, and what was when the block started. */
private class Places(var place: String = "builder", var startedIn: String = "never")

private class AtOnce(private val places: Places, private val needed: Boolean) : CoroutineDispatcher() {
    override fun isDispatchNeeded(context: CoroutineContext) = needed

    override fun dispatch(context: CoroutineContext, block: Runnable) {
        val outer = places.place
        places.place = "task"
        block.run()
        places.place = outer
    }
}

private fun Places.placeOf(dispatcher: CoroutineContext, start: CoroutineStart, isAsync: Boolean, isCancelled: Boolean): String {
    val context = if (isCancelled) cancelledJob() + dispatcher else dispatcher
    val block: suspend CoroutineScope.() -> Unit = { startedIn = place }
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

private fun inMode(kind: String, start: CoroutineStart, dispatcher: (Places) -> CoroutineDispatcher) {
    val line = (0..3).joinToString(",") {
        val places = Places()
        places.placeOf(dispatcher(places), start, it % 2 == 1, it >= 2)
    }
    logName(kind, line)
}

private fun inEachMode(dispatcher: (Places) -> CoroutineDispatcher) {
    inMode("default", CoroutineStart.DEFAULT, dispatcher)
    inMode("lazy", CoroutineStart.LAZY, dispatcher)
    inMode("atomic", CoroutineStart.ATOMIC, dispatcher)
    inMode("undispatched", CoroutineStart.UNDISPATCHED, dispatcher)
}

// case: builder/modes/on-a-queue
fun onAQueue() = inEachMode { queueDispatcher("queue") }

// case: builder/modes/on-a-dispatcher-that-runs-at-once
fun onADispatcherThatRunsAtOnce() = inEachMode { AtOnce(it, needed = true) }

// case: builder/modes/on-a-dispatcher-that-is-not-needed
fun onADispatcherThatIsNotNeeded() = inEachMode { AtOnce(it, needed = false) }

// case: builder/modes/on-unconfined
fun onUnconfined() = inEachMode { Dispatchers.Unconfined }
