// needs: core cancellable dispatchers delay jobs builders channels select
package kcts.cases.sweep

import kcts.*

// case: sweep/select/timeouts
fun selectTimeouts() = sweep(SweepClock()) {
    selectOperations()
    acts("pass-time") { advance(1) }
    tidy = { caseClock().pending.clear() }
}
