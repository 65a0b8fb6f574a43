// needs: core context cancellable dispatchers jobs builders lists flows shared-flows state-flows
package kcts.cases.shared.bothKinds

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun sharedOfOne() = MutableSharedFlow<Int>(1, 0, BufferOverflow.DROP_OLDEST).apply { tryEmit(1) }

private fun takesASnapshot(hot: MutableSharedFlow<Int>) {
    val before = hot.replayCache
    hot.tryEmit(2)
    logList("after", hot.replayCache)
    logList("before", before)
}

private fun actionComesFirstEachTime(hot: MutableSharedFlow<Int>) {
    val greeted = hot.onSubscription {
        log("action")
        stall()
        emit(0)
    }
    repeat(2) {
        calls("collect") { greeted.take(2).collect { log("got", it) } }
        runAll()
        log("count", hot.subscriptionCount.value)
        proceed()
    }
    log("count", hot.subscriptionCount.value)
}

private fun actionRunsBesideOthers(hot: MutableSharedFlow<Int>) {
    val job = Job()
    val greeted = hot.onSubscription { emit(0) }
    repeat(3) {
        greeted.onEach { log("got", it) }.launchIn(CaseScope(scopeOf(job)))
        runAll()
    }
    job.cancel()
    runAll()
}

private fun actionCancelsItself(hot: MutableSharedFlow<Int>) {
    val greeted = hot.onSubscription {
        emit(0)
        currentCoroutineContext().cancel()
        emit(2)
    }
    calls("collect") { greeted.collect { log("got", it) } }
    runAll()
    log("count", hot.subscriptionCount.value)
}

private fun watchesSlowly(hot: MutableSharedFlow<Int>) {
    val hold = Job()
    var changes = 0
    val watcher = CaseScope(scopeOf()).launch {
        hot.subscriptionCount.collect {
            changes++
            hold.join()
        }
    }
    runAll()
    calls("visits") { repeat(100) { hot.first() } }
    runAll()
    hold.cancel()
    runAll()
    log("seen", changes)
    watcher.cancel()
    runAll()
}

private fun unconfinedSubscriberCallsBack(hot: MutableSharedFlow<Int>) {
    calls("collect", Dispatchers.Unconfined) {
        hot.take(3).collect {
            log("got", it)
            if (it == 2) {
                hot.emit(3)
                hot.first()
            }
        }
    }
    hot.tryEmit(2)
}

// case: shared/both-kinds/cache-is-a-snapshot
fun cacheIsASnapshot() = takesASnapshot(sharedOfOne())

// case: shared/both-kinds/cache-of-a-state-is-a-snapshot
fun cacheOfAStateIsASnapshot() = takesASnapshot(MutableStateFlow(1))

// case: shared/both-kinds/action-comes-before-the-replay
fun actionComesBeforeTheReplay() = actionComesFirstEachTime(sharedOfOne())

// case: shared/both-kinds/action-comes-before-the-state
fun actionComesBeforeTheState() = actionComesFirstEachTime(MutableStateFlow(1))

// case: shared/both-kinds/action-is-cancellable
fun actionIsCancellable() = actionCancelsItself(sharedOfOne())

// case: shared/both-kinds/action-of-a-state-is-cancellable
fun actionOfAStateIsCancellable() = actionCancelsItself(MutableStateFlow(1))

// case: shared/both-kinds/slow-watcher-sees-each-count
fun slowWatcherSeesEachCount() = watchesSlowly(sharedOfOne())

// case: shared/both-kinds/slow-watcher-sees-each-count-of-a-state
fun slowWatcherSeesEachCountOfAState() = watchesSlowly(MutableStateFlow(1))

// case: shared/both-kinds/unconfined-subscriber-emits
fun unconfinedSubscriberEmits() = unconfinedSubscriberCallsBack(sharedOfOne())

// case: shared/both-kinds/unconfined-subscriber-sets-the-state
fun unconfinedSubscriberSetsTheState() = unconfinedSubscriberCallsBack(MutableStateFlow(1))

// case: shared/both-kinds/action-runs-beside-other-subscribers
fun actionRunsBesideOtherSubscribers() = actionRunsBesideOthers(sharedOfOne())

// case: shared/both-kinds/action-of-a-state-runs-beside-other-subscribers
fun actionOfAStateRunsBesideOtherSubscribers() = actionRunsBesideOthers(MutableStateFlow(1))
