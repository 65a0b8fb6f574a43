// needs: core threads
// Races between main and one or two rival threads. harness/host/race.c is the same for the C cases.
package kcts

import kotlin.random.Random

/** The threads take turns to move a round through these. */
enum class RaceStage { IDLE, POSTED, READY, RUNNING, DONE, OVER }

/** Times are in nanoseconds. */
class Racer {
    private var handicap = 0L
    private var began = 0L
    private var took = 0L

    /** Up to the other's whole time, so that any step of one can meet any step of the other. */
    fun drawHandicap(other: Racer) {
        handicap = Random.nextLong(200 + minOf(other.took, 100_000))
    }

    fun setOff() {
        val since = raceNanos()
        do began = raceNanos() while (began - since < handicap)
    }

    fun arrive() {
        took = raceNanos() - began
    }
}

/** A thread that lasts for all the rounds. */
class Rival(name: String) {
    private val sharedStage = Shared(RaceStage.IDLE)
    var stage: RaceStage
        get() = sharedStage.value
        set(value) {
            sharedStage.value = value
        }
    var action = {}
    val racer = Racer()

    /** When main gave the signal for this round, and whether the rival then set off with it. */
    var signalled = 0L
    var contests = false
    private val thread = spawn(name) { serve() }

    /** Returns how long it took. A long wait offers the core, which another thread may need. */
    fun awaitStage(wanted: RaceStage): Long {
        val since = raceNanos()
        while (stage != wanted && stage != RaceStage.OVER) {
            if (raceNanos() - since > 50_000) yieldThread()
        }
        return raceNanos() - since
    }

    private fun serve() {
        while (true) {
            awaitStage(RaceStage.POSTED)
            if (stage == RaceStage.OVER) return
            stage = RaceStage.READY
            awaitStage(RaceStage.RUNNING)
            contests = raceNanos() - signalled < 20_000
            racer.setOff()
            reportingUncaught(action)
            racer.arrive()
            stage = RaceStage.DONE
        }
    }

    fun dismiss() {
        stage = RaceStage.OVER
        thread.join()
    }
}

class Race {
    var round = 0
    var waited = 0L
    var contested = 0
    val rivals = mutableListOf(Rival("thread1"))

    /** The rivals, from their start until they are joined. */
    var racing = emptyList<Rival>()
    private val own = Racer()

    /** The action starts at about the moment when this returns; which is first varies by the round. */
    fun startRival(action: () -> Unit) = start(listOf(action))

    fun startRivals(first: () -> Unit, second: () -> Unit) = start(listOf(first, second))

    private fun start(actions: List<() -> Unit>) {
        check(racing.isEmpty())
        if (actions.size > rivals.size) rivals.add(Rival("thread2"))
        racing = rivals.take(actions.size)
        own.drawHandicap(rivals[0].racer)
        for ((rival, action) in racing.zip(actions)) {
            rival.racer.drawHandicap(own)
            rival.action = action
            rival.stage = RaceStage.POSTED
        }
        for (rival in racing) waited += rival.awaitStage(RaceStage.READY)
        for (rival in racing) {
            rival.signalled = raceNanos()
            rival.stage = RaceStage.RUNNING
        }
        // Where they share a core, main is first in all the other rounds.
        if (round == 1) for (rival in racing) rival.awaitStage(RaceStage.DONE)
        own.setOff()
    }

    /** Waits for all that were started. */
    fun joinRival() {
        check(racing.isNotEmpty())
        own.arrive()
        for (rival in racing) {
            waited += rival.awaitStage(RaceStage.DONE)
            rival.stage = RaceStage.IDLE
        }
        if (racing.any { it.contests }) contested++
        racing = emptyList()
    }
}

/**
 * Runs many rounds, and fewer if the threads seldom have a core each. A round's events are one
 * log. It starts with no names or signals, and it starts and joins its rivals once.
 */
fun race(eachRound: Race.() -> Unit) = holdingOutput {
    val race = Race()
    val rounds = if (processors() > 1) 2000 else 100
    while (race.round < rounds && race.waited < 100_000_000) {
        reportingUncaught { race.eachRound() }
        if (race.racing.isNotEmpty()) {
            logName("rival", "never-joined")
            race.joinRival()
        }
        endRound()
        if (race.round++ == 0) race.waited = 0 // It waited for the thread to start and for classes to load.
    }
    printLine("kcts: contested ${if (processors() > 1) race.contested else 0}")
    for (rival in race.rivals) rival.dismiss()
}
