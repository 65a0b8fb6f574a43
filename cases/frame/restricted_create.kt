// needs: core create context
package kcts.cases.frame.restrictedcreate

import kcts.*
import kcts.cases.frame.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

@RestrictsSuspension
private class Scope

private fun restrictedBlock(): suspend Scope.() -> Unit = { log("block") }

private fun completionWithContext() = completion(element("a", CaseKey()))

// case: frame/restricted/create-unintercepted-refuses-a-context
fun createUnintercepted() = logOutcome("create") {
    restrictedBlock().createCoroutineUnintercepted(Scope(), completionWithContext())
}

// case: frame/restricted/start-coroutine-refuses-a-context
fun startDirectly() =
    logOutcome("start") { restrictedBlock().startCoroutine(Scope(), completionWithContext()) }
