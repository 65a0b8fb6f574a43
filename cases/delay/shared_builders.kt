// needs: core delay builders
package kcts.cases.delay.shared

import kcts.*
import kotlinx.coroutines.*

/** The timer is set when this returns. */
fun CoroutineScope.launchTimer(milliseconds: Long, name: String): Job =
    launch(start = CoroutineStart.UNDISPATCHED) {
        delay(milliseconds)
        log(name)
    }
