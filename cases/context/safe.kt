// needs: core create safe context
package kcts.cases.context.safe

import kcts.*
import kotlin.coroutines.*

// case: context/coroutine/same-in-safe-continuations
fun sameInSafeContinuations() {
    val key = CaseKey()
    val block = suspend { suspendCoroutine<Any?> { park(it) } }
    val created = block.createCoroutine(completion(element("a", key)))
    log("created", created.context[key])
    created.resume(Unit)
    val suspended = unpark()
    log("suspended", suspended.context[key])
    suspended.resume(7)
}
