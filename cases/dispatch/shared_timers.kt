// needs: core timers
package kcts.cases.dispatch.shared

import kcts.*

/** Waits until the condition holds, or gives up: a legal runtime may never let it. */
fun waitAtMost(milliseconds: Int, condition: () -> Boolean) {
    val deadline = nanosNow() + milliseconds * MILLISECOND
    while (!locked(condition) && nanosNow() < deadline) holdThread(1)
}
