// needs: core probes
package kcts.cases.probe.orreturn

import kcts.*
import kcts.cases.probe.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun start(function: suspend () -> Any?) =
    logResult("start") { function.startCoroutineUninterceptedOrReturn(original()) }

private fun suspends(function: suspend () -> Any?) = watching {
    start(function)
    unpark().resume(2)
}

// case: probe/or-return/lambda-is-neither-created-nor-resumed
fun lambda() = suspends { parks() }

// case: probe/or-return/reference-is-created-but-not-resumed
fun reference() = suspends(::parks)

// case: probe/suspended/silent-unless-the-block-suspends
fun neverSuspends() = watching {
    start { returnsOne() }
    start {
        log("block")
        suspendCoroutineUninterceptedOrReturn<Any?> { throw failure("boom") }
    }
}

// case: probe/suspended/can-come-after-the-completion
fun overtaken() = watching {
    start {
        log("block")
        suspendCoroutineUninterceptedOrReturn<Any?> {
            named("frame", it).resume(2)
            COROUTINE_SUSPENDED
        }
    }
}
