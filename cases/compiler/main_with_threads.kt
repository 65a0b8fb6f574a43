// needs: core threads
package kcts.cases.compiler.main_with_threads

import kcts.*
import kotlin.coroutines.intrinsics.COROUTINE_SUSPENDED
import kotlin.coroutines.intrinsics.suspendCoroutineUninterceptedOrReturn
import kotlin.coroutines.resume

// No rule says which thread goes on after the resume, so the other one is named `main` too.
private suspend fun fromAnotherThread(value: Int): Int = suspendCoroutineUninterceptedOrReturn { continuation ->
    spawn("main") { continuation.resume(value) }
    COROUTINE_SUSPENDED
}

// case: compiler/main/outlives-its-suspensions
// tests: COMPILER-32 suspend-main
// log: note 1; note 2; note 5
suspend fun outlivesItsSuspensions() {
    note(1)
    val first = note(fromAnotherThread(2))
    note(first + fromAnotherThread(3))
}
