// needs: core context
package kcts.cases.context.shared

import kcts.*
import kotlin.coroutines.*

/** a2 has the key of a, and the others each their own. */
class Elements {
    val a = element("a", CaseKey())
    val a2 = element("a2", a.key)
    val b = element("b", CaseKey())
    val c = element("c", CaseKey())

    fun logKeys(context: CoroutineContext) {
        log("key-a", context[a.key])
        log("key-b", context[b.key])
        log("key-c", context[c.key])
    }
}

fun logOrder(context: CoroutineContext) = context.fold(Unit) { _, element -> log("element", element) }
