// needs: core threads thread-elements
package kcts

import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.ThreadContextElement

/** A case's variable is its own, so that what one leaves on a thread is not blamed on the next. */
val caseThreadLocal = ThreadLocal<Pair<CaseState, String?>>()

fun threadLocalName(): String? = caseThreadLocal.get()?.takeIf { it.first === caseState }?.second

class ThreadLocalSetter(val name: String, override val key: CoroutineContext.Key<*>) : ThreadContextElement<String?> {
    override fun updateThreadContext(context: CoroutineContext): String? =
        threadLocalName().also { caseThreadLocal.set(caseState to name) }

    override fun restoreThreadContext(context: CoroutineContext, oldState: String?) =
        caseThreadLocal.set(caseState to oldState)
}

/** An element that sets the case's one thread-local variable to its own name. */
fun threadLocalElement(name: String, key: CoroutineContext.Key<*>): CoroutineContext =
    named(name, ThreadLocalSetter(name, key))

fun logThreadLocal(kind: String) = logName(kind, threadLocalName() ?: "null")
