// needs: core context dispatchers jobs deferred builders channels produce select
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.sweep

import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

private fun Player.jobClauseOperations() {
    val tree = jobOperations()
    calls("on-join", Role.STANDS_ALONE, { tree.has(this) }) {
        val job = tree.jobOf(this)
        select { job.onJoin { } }
    }
    calls("on-await", Role.STANDS_ALONE, { tree.hasResult(this) }) {
        val deferred = tree.jobOf(this) as Deferred<*>
        select { deferred.onAwait { it } }
    }
}

private fun Player.producerOperations() {
    val tree = jobOperations()
    val channels = channelOperations()
    lateinit var producer: Move
    var scope: ProducerScope<Int?>? = null
    makes("produce", { tree.hasRoom(this) }) {
        val node = tree.add(this, hasBody = true)
        producer = this
        scope = null
        channels.source = tree.scopeFor(this).produce(capacity = 1) {
            scope = this
            node.job = coroutineContext[Job]
            if (heldBody() == true) awaitClose { tell(Told("cleaned-up")) }
        }
    }
    acts("send-inside", applies = { scope != null }) { outcomeOf(scope!!.trySend(number)) }
    acts("close-inside", applies = { scope != null }) { scope!!.close() }
    acts("await-close", applies = { producer.held != null }) { producer.letGo(Result.success(true)) }
    calls("await-close-outside", applies = { scope != null }) { scope!!.awaitClose { tell(Told("cleaned-up")) } }
    acts("cancel-producer") { channels.source.cancel() }
}

// case: sweep/job/one
fun jobOne() = sweep { jobOperations() }

// case: sweep/job/parent-and-child
fun jobParentAndChild() = sweep { jobOperations() }

// case: sweep/job/three-and-four
fun jobThreeAndFour() = sweep { jobOperations() }

// case: sweep/job/relays
fun jobRelays() = sweep { jobOperations() }

// case: sweep/job/clauses
fun jobClauses() = sweep { jobClauseOperations() }

// case: sweep/job/producer
fun jobProducer() = sweep { producerOperations() }
