// needs: core interception jobs builders flows shared-flows
package kcts.cases.flow.wrappers

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private object Stalls : FlowCollector<Int> {
    override suspend fun emit(value: Int): Unit = suspendCoroutineUninterceptedOrReturn { park(it.intercepted()) }
}

private fun collectOnce(kind: String, flow: Flow<Int>) {
    var unreleased = 0
    val counting = interceptor({ wrapper(it, it::resumeWith).also { unreleased++ } }, { unreleased-- })
    val job = CaseScope(counting).async(start = CoroutineStart.UNDISPATCHED) { flow.collect(Stalls) }
    unpark().resume(Unit)
    job.cancel()
    log(kind, unreleased)
}

// case: flow/wrappers/are-released-at-each-end
fun areReleasedAtEachEnd() {
    for (fails in listOf(false, true)) {
        val block: suspend FlowCollector<Int>.() -> Unit = {
            emit(1)
            if (fails) throw failure("error")
        }
        collectOnce("flow", flow(block))
        collectOnce("on-start", flowOf<Int>().onStart(block))
        collectOnce("on-completion", flowOf<Int>().onCompletion { block() })
        collectOnce("on-subscription", MutableSharedFlow<Int>().onSubscription(block))
    }
}
