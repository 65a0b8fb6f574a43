// needs: core context dispatchers jobs builders channels produce
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.produce.awaiting

import kcts.*
import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.EmptyCoroutineContext
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

/** Starts a producer that waits in awaitClose, and logs how that ends. */
private fun startAwaiting(parent: CoroutineContext = EmptyCoroutineContext, cleanup: () -> Unit): ProducerScope<Int> {
    lateinit var producer: ProducerScope<Int>
    CaseScope(scopeOf(parent)).produce<Int>(capacity = 1) {
        producer = this
        logEnding("await") { awaitClose(cleanup) }
    }
    runAll()
    return producer
}

// case: produce/awaiting/returns-despite-a-cause-and-an-element
fun returnsDespiteACauseAndAnElement() {
    val producer = startAwaiting { log("cleanup") }
    producer.trySend(1)
    producer.close(failure("cause"))
    runAll()
}

// case: produce/awaiting/is-cancelled-promptly
fun isCancelledPromptly() {
    val parent = Job()
    startAwaiting(parent) { log("cleanup") }.close()
    parent.cancel()
    runAll()
}

// case: produce/awaiting/cleans-up-if-cancelled-before
fun cleansUpIfCancelledBefore() {
    val parent = Job()
    CaseScope(scopeOf(parent)).produce<Int>(capacity = 1) {
        parent.cancel()
        logEnding("await") { awaitClose { log("cleanup") } }
    }
    runAll()
}

// case: produce/awaiting/throws-what-its-block-throws
fun throwsWhatItsBlockThrows() {
    val parent = Job()
    startAwaiting(parent) { throw failure("after-a-close") }.close()
    runAll()
    startAwaiting(parent) { throw failure("after-a-cancel") }
    parent.cancel()
    runAll()
}

// case: produce/awaiting/takes-the-place-of-the-handler
fun takesThePlaceOfTheHandler() {
    val producer = startAwaiting { log("cleanup") }
    logOutcome("register") { producer.invokeOnClose { log("handler") } }
    producer.close()
    runAll()
}

// case: produce/awaiting/is-refused-after-a-handler
fun isRefusedAfterAHandler() {
    CaseScope(scopeOf()).produce<Int>(capacity = 1) {
        invokeOnClose { logCause("handler", it) }
        logEnding("await") { awaitClose { log("cleanup") } }
        throw failure("error")
    }
    runAll()
}

// case: produce/awaiting/is-refused-in-a-nested-scope
fun isRefusedInANestedScope() {
    CaseScope(scopeOf()).produce<Int>(capacity = 1) {
        coroutineScope { logEnding("await") { this@produce.awaitClose { log("cleanup") } } }
    }
    runAll()
}
