// needs: core threads dispatchers jobs builders
// Plays each sequence that has a race for many rounds.
package kcts.cases.sweep

import kcts.*

/** Main may wait so many nanoseconds for its rival in each round, and so many more in all. */
private const val ALLOWANCE = 200_000L
private const val PATIENCE = 1_000_000_000L

fun racingSweep(define: Player.() -> Unit) {
    val player = playerOf(define)
    val race = Race()
    var hasRaced = false
    var isGivenUp = processors() < 2
    player.race = { first, second ->
        hasRaced = true
        race.startRival { player.make(second) }
        player.make(first)
        race.joinRival()
    }

    fun playRounds(slots: List<Slot>): Int {
        var last = -1
        for (round in 1..player.plan.rounds) {
            hasRaced = false
            last = player.play(slots)
            endRound()
            race.round++
            race.waited = maxOf(0, race.waited - ALLOWANCE)
            if (race.waited > PATIENCE) isGivenUp = true
            if (!hasRaced || isGivenUp) break
        }
        printLine("kcts: sweep next")
        return if (isGivenUp) -1 else last
    }

    try {
        player.plan.forEach { slots ->
            var last = 0
            if (slots.none { it.joint == '|' }) last = player.play(slots)
            else if (player.plan.isSpelledOut) last = playRounds(slots)
            else holdingOutput { last = playRounds(slots) }
            last
        }
        printLine("kcts: contested ${if (isGivenUp) 0 else race.contested}")
    } finally {
        for (rival in race.rivals) rival.dismiss()
    }
}
