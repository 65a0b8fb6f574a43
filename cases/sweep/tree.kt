// needs: core context dispatchers jobs builders
// A move's argument is the number of a job. Where it makes one, that is the parent, or 0.
package kcts.cases.sweep

import kcts.*
import kotlinx.coroutines.*

/** A producer's job is known only once its body has begun. */
class TreeNode(val madeBy: Move, val hasBody: Boolean) {
    var job: Job? = null
}

class Tree {
    val nodes = ArrayList<TreeNode>()

    fun nodeOf(move: Move) = nodes[move.a - 1]

    fun jobOf(move: Move) = nodeOf(move).job!!

    fun parentFor(move: Move) = if (move.a == 0) null else jobOf(move)

    fun has(move: Move) = move.a == 0 || nodes.getOrNull(move.a - 1)?.job != null

    fun hasResult(move: Move) = has(move) && jobOf(move) is Deferred<*>

    fun hasRoom(move: Move): Boolean {
        move.claim = -1
        return nodes.size < 4 && has(move)
    }

    fun canEnd(move: Move): Boolean {
        if (!has(move) || !nodeOf(move).hasBody) return has(move)
        move.claim = move.a
        return nodeOf(move).madeBy.held != null
    }

    fun add(move: Move, hasBody: Boolean) = TreeNode(move, hasBody).also { nodes.add(it) }

    fun scopeFor(move: Move) = SweepScope(parentFor(move)?.let { it + move.player.context } ?: move.player.context)

    @Suppress("UNCHECKED_CAST")
    fun end(move: Move, outcome: Result<Any?>): Any {
        val job = jobOf(move)
        val failure = outcome.exceptionOrNull()
        return when {
            nodeOf(move).hasBody -> nodeOf(move).madeBy.letGo(outcome)
            job is CompletableDeferred<*> -> (job as CompletableDeferred<Any?>).completeWith(outcome)
            failure != null -> (job as CompletableJob).completeExceptionally(failure)
            else -> (job as CompletableJob).complete()
        }
    }
}

suspend fun Move.heldBody(): Any? {
    tell(Told("began"))
    return hold()
}

private fun stateOf(job: Job) = when {
    job.isActive -> if (job.isCompleted || job.isCancelled) "impossible" else "active"
    job.isCompleted -> if (job.isCancelled) "cancelled" else "completed"
    else -> if (job.isCancelled) "cancelling" else "new"
}

fun Player.jobOperations() = Tree().also { tree ->
    val handles = HashMap<Int, DisposableHandle>()
    fun makesJob(name: String, hasBody: Boolean, make: Move.() -> Job) =
        acts(name, Role.STANDS_ALONE, { tree.hasRoom(this) }) { tree.add(this, hasBody).job = make(); Unit }
    fun onJob(name: String, act: Move.(Job) -> Any?) = acts(name, Role.STANDS_ALONE, { tree.has(this) }) { act(tree.jobOf(this)) }

    makesJob("job", false) { Job(tree.parentFor(this)) }
    makesJob("supervisor", false) { SupervisorJob(tree.parentFor(this)) }
    makesJob("deferred", false) { CompletableDeferred<Any?>(tree.parentFor(this)) }
    for ((prefix, start) in listOf("" to CoroutineStart.DEFAULT, "lazy-" to CoroutineStart.LAZY)) {
        makesJob(prefix + "launch", true) { tree.scopeFor(this).launch(start = start) { heldBody() } }
        makesJob(prefix + "async", true) { tree.scopeFor(this).async(start = start) { heldBody() } }
    }
    acts("finish", Role.STANDS_ALONE, { tree.canEnd(this) }) { tree.end(this, Result.success(number)) }
    acts("fail", Role.STANDS_ALONE, { tree.canEnd(this) }) { tree.end(this, Result.failure(error())) }
    acts("stop", Role.STANDS_ALONE, { tree.canEnd(this) }) { tree.end(this, Result.failure(CancellationException("stop"))) }
    onJob("cancel-job") { it.cancel() }
    onJob("start") { it.start() }
    calls("join", Role.STANDS_ALONE, { tree.has(this) }) { tree.jobOf(this).join() }
    calls("await", Role.STANDS_ALONE, { tree.hasResult(this) }) { (tree.jobOf(this) as Deferred<*>).await() }
    onJob("on-completion") { job ->
        val handle = job.invokeOnCompletion { cause -> tell(cause) }
        locked { handles[number] = handle }
        Operation.SILENT
    }
    acts("dispose", Role.STANDS_ALONE, { target = handles.keys.maxOrNull() ?: 0; target > 0 }) { handles.getValue(target).dispose() }
    onJob("job-state") { Told(stateOf(it)) }
    onJob("children") { it.children.count() }
    tidy = {
        for (node in tree.nodes) node.job?.cancel()
        tree.nodes.clear()
        handles.clear()
    }
}
