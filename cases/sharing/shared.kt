// needs: core context dispatchers jobs builders flows sharing
// One scenario, played with shareIn and with stateIn. shared.h has the details.
package kcts.cases.sharing.shared

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

enum class Policy(val started: SharingStarted) {
    Eagerly(SharingStarted.Eagerly),
    Lazily(SharingStarted.Lazily),
    WhileSubscribed(SharingStarted.WhileSubscribed()),
}

fun beginPolicy(policy: Policy): SharingStarted {
    logName("started", policy.name)
    return policy.started
}

class Sharing(private val started: SharingStarted, private val initial: Any?) {
    fun share(upstream: Flow<Any?>, scope: CoroutineContext): SharedFlow<Any?> =
        if (initial != null) upstream.stateIn(CaseScope(scope), started, initial) else upstream.shareIn(CaseScope(scope), started, 1)

    fun logCache(hot: SharedFlow<Any?>) =
        if (initial != null) log("cache", (hot as StateFlow<Any?>).value) else logList("cache", hot.replayCache)
}

fun inBothForms(started: SharingStarted, scenario: Sharing.() -> Unit) {
    logName("form", "shareIn")
    Sharing(started, null).scenario()
    logName("form", "stateIn")
    Sharing(started, named("empty", CaseKey())).scenario()
}

fun inEachWay(vararg policies: Policy, scenario: Sharing.() -> Unit) {
    for (policy in policies) inBothForms(beginPolicy(policy), scenario)
}

fun subscribeTo(hot: Flow<Any?>): Job = hot.launchIn(CaseScope(scopeOf())).also { runAll() }

fun cancelAndRun(job: Job) {
    job.cancel()
    runAll()
}

fun visit(hot: SharedFlow<Any?>) {
    calls("visit") { hot.onSubscription { emit(0) }.first() }
    runAll()
}
