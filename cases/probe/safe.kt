// needs: core safe probes
package kcts.cases.probe.safe

import kcts.*
import kcts.cases.probe.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

// case: probe/suspended/suspend-coroutine-reports-the-frame
fun onlyRealSuspension() = watching {
    val block = suspend {
        log("first", suspendCoroutine<Int> { it.resume(1) })
        suspendCoroutine<Int> { park(named("guard", it)) }.also { log("second", it) }
    }
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion()) }
    unpark().resume(2)
}
