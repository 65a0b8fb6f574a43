// needs: core context dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.builder.unconfined

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private class Immediate : CoroutineDispatcher() {
    override fun isDispatchNeeded(context: CoroutineContext) = false

    override fun dispatch(context: CoroutineContext, block: Runnable) = block.run()
}

private fun act(inALoop: Boolean, action: () -> Unit) {
    if (inALoop) GlobalScope.launch(Dispatchers.Unconfined) { action() } else action()
}

private fun inCancelledParent(dispatcher: CoroutineDispatcher, start: CoroutineStart, inALoop: Boolean) {
    lateinit var job: Job
    act(inALoop) { job = GlobalScope.launch(cancelledJob() + dispatcher, start) { logged("block") { "value" } } }
    logJobState("job", job)
}

private fun backToCancelledCaller(inALoop: Boolean) {
    enterWith(NonCancellable + queueDispatcher("other"), cancelledJob() + Dispatchers.Unconfined) { "value" }
    act(inALoop) { runAll() }
}

// case: builder/unconfined/default-in-cancelled-parent
fun unconfinedDefaultInCancelledParent() =
    inCancelledParent(Dispatchers.Unconfined, CoroutineStart.DEFAULT, inALoop = false)

// case: builder/unconfined/default-in-cancelled-parent-in-a-loop
fun unconfinedDefaultInCancelledParentInALoop() =
    inCancelledParent(Dispatchers.Unconfined, CoroutineStart.DEFAULT, inALoop = true)

// case: builder/immediate/default-in-cancelled-parent
fun immediateDefaultInCancelledParent() = inCancelledParent(Immediate(), CoroutineStart.DEFAULT, inALoop = false)

// case: builder/unconfined/atomic-in-cancelled-parent
fun unconfinedAtomicInCancelledParent() =
    inCancelledParent(Dispatchers.Unconfined, CoroutineStart.ATOMIC, inALoop = false)

// case: builder/unconfined/atomic-in-cancelled-parent-in-a-loop
fun unconfinedAtomicInCancelledParentInALoop() =
    inCancelledParent(Dispatchers.Unconfined, CoroutineStart.ATOMIC, inALoop = true)

// case: builder/unconfined/default-cancelled-in-the-loop
fun unconfinedDefaultCancelledInTheLoop() {
    lateinit var job: Job
    act(inALoop = true) {
        job = GlobalScope.launch(Dispatchers.Unconfined) { logged("block") { "value" } }
        stop(job)
        log("cancelled")
    }
    logJobState("job", job)
}

// case: builder/unconfined/value-is-lost-on-the-way-back
fun unconfinedValueIsLostOnTheWayBack() = backToCancelledCaller(inALoop = false)

// case: builder/unconfined/value-is-lost-on-the-way-back-in-a-loop
fun unconfinedValueIsLostOnTheWayBackInALoop() = backToCancelledCaller(inALoop = true)

// case: builder/unconfined/with-context-comes-back-as-a-task
fun unconfinedWithContextComesBackAsATask() {
    enterWith(Dispatchers.Unconfined, queueDispatcher("queue")) { holds() }
    unpark().resume(1)
    log("resumed")
    runAll()
}
