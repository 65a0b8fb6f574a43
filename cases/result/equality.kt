// needs: core create equality
package kcts.cases.result.equality

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun resumeParkedWith(value: Any) {
    logResult("equals") { value == Unit }
    suspend { suspendCoroutineUninterceptedOrReturn<Any?> { park(it) } }.startCoroutine(completion())
    unpark().resume(value)
}

// case: result/equals/after-a-suspension
fun equalsAfterASuspension() {
    resumeParkedWith(liar())
    resumeParkedWith(touchy())
}
