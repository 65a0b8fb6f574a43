// needs: core context interception
package kcts.cases.context.interceptor

import kcts.*
import kcts.cases.context.shared.*
import kotlin.coroutines.*

private fun namedInterceptor(name: String) = named(name, interceptor(intercept = { it }, release = {}))

// case: context/interceptor/is-an-element
fun isAnElement() = with(Elements()) {
    var context = a + namedInterceptor("first") + b
    log("added", context[ContinuationInterceptor])
    context += namedInterceptor("second")
    log("replaced", context[ContinuationInterceptor])
    context = context.minusKey(ContinuationInterceptor)
    log("removed", context[ContinuationInterceptor])
    logKeys(context)
}

// case: context/interceptor/last-though-added-first
fun lastThoughAddedFirst() = with(Elements()) { logOrder(namedInterceptor("interceptor") + a + b) }

// case: context/interceptor/last-after-replacements
fun lastAfterReplacements() =
    with(Elements()) { logOrder((a + b + namedInterceptor("first")) + (namedInterceptor("second") + a2)) }

// case: context/interceptor/leaves-the-others-their-rules
fun leavesTheOthersTheirRules() = with(Elements()) {
    val left = a + named("first", interceptor({ it }, {})) + b + a2
    val context = (left + (named("second", interceptor({ it }, {})) + c)).minusKey(b.key)
    logOrder(context)
    log("minus-a")
    logOrder(context.minusKey(a.key))
}
