// needs: core dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.builder.chains

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private class NotNeeded : CoroutineDispatcher() {
    override fun isDispatchNeeded(context: CoroutineContext) = false

    override fun dispatch(context: CoroutineContext, block: Runnable) = block.run()
}

private fun chains(start: CoroutineStart, dispatcher: CoroutineDispatcher) {
    for (length in listOf(3, 30000)) {
        for (kind in listOf("launch", "async")) {
            var started = 0
            fun buildNext() {
                val link: suspend CoroutineScope.() -> Unit = { if (++started < length) buildNext() }
                val job = if (kind == "async") GlobalScope.async(dispatcher, start, link) else GlobalScope.launch(dispatcher, start, link)
                if (start == CoroutineStart.LAZY) job.start()
            }
            buildNext()
            log(kind, started)
        }
    }
}

// case: builder/chains/default-on-unconfined
fun defaultOnUnconfined() = chains(CoroutineStart.DEFAULT, Dispatchers.Unconfined)

// case: builder/chains/default-on-a-dispatcher-that-is-not-needed
fun defaultOnADispatcherThatIsNotNeeded() = chains(CoroutineStart.DEFAULT, NotNeeded())

// case: builder/chains/lazy-on-unconfined
fun lazyOnUnconfined() = chains(CoroutineStart.LAZY, Dispatchers.Unconfined)

// case: builder/chains/lazy-on-a-dispatcher-that-is-not-needed
fun lazyOnADispatcherThatIsNotNeeded() = chains(CoroutineStart.LAZY, NotNeeded())

// case: builder/chains/atomic-on-unconfined
fun atomicOnUnconfined() = chains(CoroutineStart.ATOMIC, Dispatchers.Unconfined)

// case: builder/chains/atomic-on-a-dispatcher-that-is-not-needed
fun atomicOnADispatcherThatIsNotNeeded() = chains(CoroutineStart.ATOMIC, NotNeeded())
