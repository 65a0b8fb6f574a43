// needs: core threads dispatchers jobs builders
// Plays each sequence that has a race in both orders, and then for many rounds on two threads.
package kcts.cases.sweep

import kcts.*

/** Main may wait so many nanoseconds for its rival in each round, and so many more in all. */
private const val ALLOWANCE = 200_000L
private const val PATIENCE = 1_000_000_000L

fun racingSweep(define: Player.() -> Unit) {
    val player = playerOf(SweepQueue(), define)
    val race = Race()

    fun playRounds(slots: List<Slot>): Int {
        player.race = { first, second -> for (move in listOf(first, second)) player.make(move) }
        player.play(slots)
        player.race = { first, second -> for (move in listOf(second, first)) player.make(move) }
        val last = player.play(slots)
        player.race = { first, second ->
            race.startRival { player.make(second) }
            player.make(first)
            race.joinRival()
        }
        for (round in 1..if (player.wasCut) 0 else player.plan.rounds) {
            if (processors() < 2 || race.waited > PATIENCE) break
            player.play(slots)
            endRound()
            race.round++
            race.waited = maxOf(0, race.waited - ALLOWANCE)
        }
        printLine("kcts: sweep next")
        return last
    }

    try {
        player.plan.forEach { slots ->
            var last = 0
            if (slots.none { it.joint == '|' }) last = player.play(slots)
            else if (player.plan.isSpelledOut) last = playRounds(slots)
            else holdingOutput { last = playRounds(slots) }
            last
        }
        printLine("kcts: contested ${race.contested}")
    } finally {
        for (rival in race.rivals) rival.dismiss()
    }
}
