// needs: core context threads cancellable dispatchers jobs builders executors blocking job-helpers thread-elements flows channel-flows
package kcts.cases.element.thread

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: element/thread/follows-each-resume
fun followsEachResume() {
    val scope = CaseScope(scopeOf() + threadLocalElement("a", CaseKey()))
    scope.launch {
        logThreadLocal("start")
        stall()
        logThreadLocal("resumed")
    }
    runAll()
    logThreadLocal("between")
    proceed()
    logThreadLocal("after")
}

// case: element/thread/is-restored-after-a-failure
fun isRestoredAfterAFailure() {
    CaseScope(scopeOf() + threadLocalElement("a", CaseKey())).launch {
        yield()
        throw failure("error")
    }
    runAll()
    logThreadLocal("after")
}

// case: element/thread/is-set-for-a-cancellation
fun isSetForACancellation() {
    val job = calls("wait", scopeOf() + threadLocalElement("a", CaseKey())) {
        try {
            logThreadLocal("start")
            awaitCancellation()
        } finally {
            logThreadLocal("cleanup")
        }
    }
    logThreadLocal("between")
    job.cancel()
    runAll()
}

// case: element/thread/is-set-when-unconfined
fun isSetWhenUnconfined() {
    CaseScope(Dispatchers.Unconfined + threadLocalElement("a", CaseKey())).launch {
        logThreadLocal("start")
        stall()
        logThreadLocal("resumed")
    }
    logThreadLocal("between")
    proceed()
    logThreadLocal("after")
}

// case: element/thread/follows-to-another-thread
fun followsToAnotherThread() {
    runBlocking(threadLocalElement("a", CaseKey())) {
        withContext(Dispatchers.Default) { logThreadLocal("there") }
        logThreadLocal("back")
    }
    logThreadLocal("after")
    runBlocking { withContext(Dispatchers.Default) { logThreadLocal("later") } }
}

// case: element/thread/with-context-replaces-it
fun withContextReplacesIt() {
    val key = CaseKey()
    val inner = threadLocalElement("b", key)
    calls("call", scopeOf() + threadLocalElement("a", key)) {
        withContext(inner) { logThreadLocal("inside") }
        logThreadLocal("direct")
        withContext(inner) {
            stall()
            logThreadLocal("inside")
        }
        logThreadLocal("suspended")
    }
    proceed()
    logThreadLocal("after")
}

// case: element/thread/with-context-takes-it-away
fun withContextTakesItAway() {
    val inner = threadLocalElement("b", CaseKey())
    calls("call") {
        withContext(inner) {
            coroutineScope { stall() }
            logThreadLocal("inside")
        }
        logThreadLocal("outside")
    }
    proceed()
    logThreadLocal("after")
}

// case: element/thread/flow-on-sets-it-upstream
fun flowOnSetsItUpstream() {
    val key = CaseKey()
    val numbers = flow<Int> {
        repeat(2) {
            logThreadLocal("upstream")
            emit(1)
            yield()
        }
    }.flowOn(threadLocalElement("b", key))
    calls("collect", scopeOf() + threadLocalElement("a", key)) {
        numbers.collect { logThreadLocal("downstream") }
        logThreadLocal("after")
    }
    runAll()
}

// case: element/thread/flow-on-restores-it-after-a-waiting-collector
fun flowOnRestoresItAfterAWaitingCollector() {
    val key = CaseKey()
    val numbers = flow<Int> {
        emit(1)
        logThreadLocal("upstream")
    }.flowOn(threadLocalElement("b", key))
    calls("collect", scopeOf() + threadLocalElement("a", key)) {
        numbers.collect {
            stall()
            logThreadLocal("downstream")
        }
        logThreadLocal("after")
    }
    proceed()
}

// case: element/thread/several-are-restored
fun severalAreRestored() {
    CaseScope(scopeOf() + threadLocalElement("a", CaseKey()) + threadLocalElement("b", CaseKey())).launch {
        yield()
        log("body")
    }
    runAll()
    logThreadLocal("after")
}

// case: element/thread/last-is-set-last
fun lastIsSetLast() {
    CaseScope(scopeOf() + threadLocalElement("a", CaseKey()) + threadLocalElement("b", CaseKey())).launch {
        logThreadLocal("body")
    }
    runAll()
}
