// needs: core jobs
package kcts.cases.job.tree

import kcts.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private class Tree(makeMiddle: (Job) -> CompletableJob) {
    val root = Job()
    val middle = makeMiddle(root)
    val leaf = Job(middle)
    val sibling = Job(middle)
    val uncle = Job(root)

    /** Ends one job, and logs what became of the rest. */
    fun check(end: () -> Unit) {
        end()
        logJobState("root", root)
        logJobState("middle", middle)
        logJobState("leaf", leaf)
        logJobState("sibling", sibling)
        logJobState("uncle", uncle)
        root.cancel(cancellation("clean-up"))
        watch("root-cause", root)
    }
}

private fun endsChildOfCompleting(end: Ending) {
    val parent = Job()
    val child = Job(parent)
    parent.complete()
    child.end()
    logJobState("parent", parent)
    watch("cause", parent)
}

// case: job/cancel/reaches-every-descendant
fun cancelReachesEveryDescendant() = with(Tree(::Job)) { check { root.cancel(cancellation("stop")) } }

// case: job/cancel/spares-the-parent
fun cancelSparesTheParent() = with(Tree(::Job)) { check { middle.cancel(cancellation("stop")) } }

// case: job/failure/cancels-the-whole-tree
fun failureCancelsTheWholeTree() = with(Tree(::Job)) { check { leaf.completeExceptionally(failure("error")) } }

// case: job/supervisor/contains-a-failure
fun supervisorContainsAFailure() = with(Tree(::SupervisorJob)) { check { leaf.completeExceptionally(failure("error")) } }

// case: job/supervisor/passes-cancellation-down
fun supervisorPassesCancellationDown() = with(Tree(::SupervisorJob)) { check { root.cancel(cancellation("stop")) } }

// case: job/supervisor/own-failure-goes-up
fun supervisorOwnFailureGoesUp() = with(Tree(::SupervisorJob)) { check { middle.completeExceptionally(failure("error")) } }

// case: job/supervisor/waits-for-a-failing-child
fun supervisorWaitsForAFailingChild() {
    val supervisor = SupervisorJob()
    val child = Job(supervisor)
    log("complete", supervisor.complete())
    logJobState("supervisor", supervisor)
    child.completeExceptionally(failure("error"))
    logJobState("supervisor", supervisor)
}

// case: job/failure/reaches-completing-parent
fun failureReachesCompletingParent() = endsChildOfCompleting { completeExceptionally(failure("error")) }

// case: job/cancel/lets-completing-parent-complete
fun cancelLetsCompletingParentComplete() = endsChildOfCompleting { cancel(cancellation("stop")) }

// case: job/cancel/while-completing
fun cancelWhileCompleting() {
    val parent = Job()
    val child = Job(parent)
    parent.complete()
    parent.cancel(cancellation("stop"))
    logJobState("child", child)
    watch("cause", parent)
}

// case: job/cancel/by-complete-exceptionally
fun cancelByCompleteExceptionally() {
    val parent = Job()
    val child = Job(parent)
    log("fail", child.completeExceptionally(cancellation("stop")))
    logJobState("child", child)
    logJobState("parent", parent)
    parent.complete()
}

// case: job/cancel/goes-depth-first
fun cancelGoesDepthFirst() {
    val root = Job()
    watch("root", root)
    val a = Job(root)
    watch("a", a)
    val other = Job()
    startJoin(other, root)
    watch("b", Job(root))
    watch("a1", Job(a))
    watch("a2", Job(a))
    root.cancel(cancellation("stop"))
    other.complete()
}

// case: job/failure/goes-down-before-up
fun failureGoesDownBeforeUp() {
    val root = Job()
    watch("root", root)
    watch("uncle", Job(root))
    val middle = Job(root)
    watch("middle", middle)
    watch("leaf", Job(middle))
    middle.completeExceptionally(failure("error"))
}

// case: job/cancel/child-leaves-meanwhile
fun cancelChildLeavesMeanwhile() {
    val parent = Job()
    val first = Job(parent)
    val second = Job(parent)
    first.invokeOnCompletion { log("complete", second.complete()) }
    watch("second", second)
    watch("third", Job(parent))
    parent.cancel(cancellation("stop"))
    logJobState("parent", parent)
}
