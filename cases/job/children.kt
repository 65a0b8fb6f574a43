// needs: core jobs
package kcts.cases.job.children

import kcts.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun waitsForEveryChild(first: Int) {
    val parent = Job()
    val children = List(3) { Job(parent) }
    parent.complete()
    repeat(3) {
        children[(first + it) % 3].complete()
        logJobState("parent", parent)
    }
}

private fun attachesToFinished(end: Ending) {
    val parent = Job()
    parent.end()
    val child = Job(parent)
    logJobState("child", child)
    logChildren(parent)
    logJobState("parent", parent)
}

// case: job/children/lists-the-unfinished
fun childrenListsTheUnfinished() {
    val parent = Job()
    logChildren(parent)
    val child = named("child", Job(parent))
    val grandchild = Job(child)
    child.complete()
    logChildren(parent)
    grandchild.complete()
    logChildren(parent)
    logJobState("parent", parent)
    parent.complete()
}

// case: job/children/listed-in-order
fun childrenListedInOrder() {
    val parent = Job()
    val a = named("a", Job(parent))
    watch("parent-ended", parent)
    val b = named("b", Job(parent))
    named("c", Job(parent))
    val d = named("d", Job(parent))
    logChildren(parent)
    b.complete()
    d.complete()
    named("e", Job(parent))
    a.complete()
    logChildren(parent)
    parent.cancel(cancellation("stop"))
}

// case: job/children/awaited-oldest-first
fun childrenAwaitedOldestFirst() = waitsForEveryChild(0)

// case: job/children/awaited-oldest-last
fun childrenAwaitedOldestLast() = waitsForEveryChild(1)

// case: job/attach/to-completing
fun attachToCompleting() {
    val parent = Job()
    val first = Job(parent)
    parent.complete()
    val late = Job(parent)
    first.complete()
    logJobState("late", late)
    logJobState("parent", parent)
    late.complete()
    logJobState("parent", parent)
}

// case: job/attach/to-cancelled
fun attachToCancelled() = attachesToFinished { cancel(cancellation("stop")) }

// case: job/attach/to-failed
fun attachToFailed() = attachesToFinished { completeExceptionally(failure("error")) }

// case: job/attach/to-completed
fun attachToCompleted() = attachesToFinished { complete() }
