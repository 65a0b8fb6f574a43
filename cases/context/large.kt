// needs: core context
package kcts.cases.context.large

import kcts.*
import kotlin.coroutines.*

// case: context/large/seventy-keys
fun seventyKeys() {
    val keys = List(70) { CaseKey() }
    val expected = arrayOfNulls<CaseElement>(keys.size)
    fun check(kind: String, context: CoroutineContext) {
        log(kind, keys.indices.count { context[keys[it]] === expected[it] })
        logResult("size") { context.fold(0) { size, _ -> size + 1 } }
    }
    fun newElements(stride: Int): CoroutineContext {
        var context: CoroutineContext = EmptyCoroutineContext
        for (i in keys.indices step stride) context += element("element", keys[i]).also { expected[i] = it }
        return context
    }
    var context = newElements(1)
    check("added", context)
    context += newElements(2)
    check("replaced", context)
    for (i in keys.indices step 3) {
        context = context.minusKey(keys[i])
        expected[i] = null
    }
    check("removed", context)
}
