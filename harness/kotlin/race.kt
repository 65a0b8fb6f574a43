// needs: core threads
// Races between main and one rival thread. harness/host/race.c is the same for the C cases.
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

class Race {
    private val sharedStage = Shared(RaceStage.IDLE)
    var stage: RaceStage
        get() = sharedStage.value
        set(value) {
            sharedStage.value = value
        }
    var round = 0
    var waited = 0L
    private var rivalAction = {}
    private val own = Racer()
    private val rival = Racer()

    /** Returns how long it took. A long wait offers the core, which the other thread may need. */
    private fun awaitStage(wanted: RaceStage): Long {
        val since = raceNanos()
        while (stage != wanted && stage != RaceStage.OVER) {
            if (raceNanos() - since > 50_000) yieldThread()
        }
        return raceNanos() - since
    }

    fun runRival() {
        while (true) {
            awaitStage(RaceStage.POSTED)
            if (stage == RaceStage.OVER) return
            stage = RaceStage.READY
            awaitStage(RaceStage.RUNNING)
            rival.setOff()
            reportingUncaught(rivalAction)
            rival.arrive()
            stage = RaceStage.DONE
        }
    }

    /** The action starts at about the moment when this returns; which is first varies by the round. */
    fun startRival(action: () -> Unit) {
        check(stage == RaceStage.IDLE)
        own.drawHandicap(rival)
        rival.drawHandicap(own)
        rivalAction = action
        stage = RaceStage.POSTED
        waited += awaitStage(RaceStage.READY)
        stage = RaceStage.RUNNING
        if (round == 1) awaitStage(RaceStage.DONE) // Where the two share a core, main is first in all the others.
        own.setOff()
    }

    fun joinRival() {
        check(stage != RaceStage.IDLE)
        own.arrive()
        waited += awaitStage(RaceStage.DONE)
        stage = RaceStage.IDLE
    }
}

/**
 * Runs many rounds, and fewer if the two threads seldom have a core each. A round's events are one
 * log. It starts with no names or signals, and it starts and joins the rival once.
 */
fun race(eachRound: Race.() -> Unit) = holdingOutput {
    val race = Race()
    val thread = spawn("thread1") { race.runRival() }
    val rounds = if (processors() > 1) 2000 else 100
    while (race.round < rounds && race.waited < 100_000_000) {
        reportingUncaught { race.eachRound() }
        if (race.stage != RaceStage.IDLE) {
            logName("rival", "never-joined")
            race.joinRival()
        }
        endRound()
        if (race.round++ == 0) race.waited = 0 // It waited for the thread to start and for classes to load.
    }
    race.stage = RaceStage.OVER
    thread.join()
}
