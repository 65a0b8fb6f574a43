// needs: core context interception cancellable dispatchers delay jobs builders flows channels channel-flows merged-flows timed-flows
package kcts.cases.sweep

import kcts.*

/** After each operation four periods pass, so that a value gets through a few operators that wait for one. */
private fun sweepWithAClock(define: Pipelines.(clock: SweepClock) -> Unit) {
    val clock = SweepClock()
    sweep(clock) {
        val pipelines = Pipelines(this) {
            // A timer that is left would soon fire, so they are counted before any more time passes.
            repeat(5) { periods ->
                if (periods > 0) advance(10)
                player.settle()
                if (outlived != null && timersLeft == null) timersLeft = caseClock().pending.size
            }
        }
        acts("count-timers", applies = { pipelines.line.isOpen }) { pipelines.line.timersLeft }
        tidy = { pipelines.line.collector?.cancel(); caseClock().pending.clear() }
        pipelines.sequentialOperators()
        pipelines.timedOperators()
        pipelines.define(clock)
    }
}

private fun sweepAllOperators() = sweepWithAClock { clock ->
    bufferingOperators { SweepClock(clock.tasks) }
    mergingOperators()
}

// case: sweep/law/timed
fun lawTimed() = sweepWithAClock {}

// case: sweep/law/concurrent-pairs
fun lawConcurrentPairs() = sweepAllOperators()

// case: sweep/law/context
fun lawContext() = sweepAllOperators()
