// needs: core create probes
package kcts.cases.probe.create

import kcts.*
import kcts.cases.probe.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun unintercepted(function: suspend () -> Any?) =
    watching(Continuation(EmptyCoroutineContext) { logResult("replacement", it) }) {
        val frame = function.createCoroutineUnintercepted(original())
        log("starting")
        named("frame", frame).resume(Unit)
    }

// case: probe/created/replaces-the-completion-of-a-lambda
fun lambda() = unintercepted { returnsOne() }

// case: probe/created/replaces-the-completion-of-a-reference
fun reference() = unintercepted(::returnsOne)

// case: probe/created/create-resumes-the-frame-not-its-guard
fun safe() = watching {
    val coroutine = suspend { returnsOne() }.createCoroutine(original())
    log("starting", coroutine)
    coroutine.resume(Unit)
}

// case: probe/created/start-coroutine-creates-and-resumes
fun started() = watching {
    logOutcome("start") { suspend { returnsOne() }.startCoroutine(original()) }
}
