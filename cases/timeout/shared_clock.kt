// needs: core context cancellable dispatchers delay timeouts
package kcts.cases.timeout.shared

import kcts.*

fun startOnClock(block: suspend () -> Any?) = startBlock(clockDispatcher("clock"), block)
