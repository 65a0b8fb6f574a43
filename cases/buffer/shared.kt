// needs: core context dispatchers jobs builders flows channel-flows
// Measures the buffers between a source and a collector that is busy. shared.h has the details.
package kcts.cases.buffer.shared

import kcts.*
import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private const val MANY = 200

private class Measurement {
    val collectorIsBusy = Job()
    var offered = 0
    val arrived = ArrayList<Int>()
}

private var now = Measurement()

fun measuredSource(): Flow<Int> {
    now = Measurement()
    return flow {
        emit(0)
        now.collectorIsBusy.join()
        for (value in 1..MANY) {
            now.offered = value
            emit(value)
        }
    }
}

fun measure(kind: String, flow: Flow<Int>, scope: CoroutineContext = scopeOf()) {
    val work = Job()
    flow.onEach { if (it != 0) now.arrived.add(it) }.onEach { work.join() }.launchIn(CaseScope(scope))
    runAll()
    now.collectorIsBusy.complete()
    runAll()
    val offered = now.offered
    work.complete()
    runAll()

    val kept = (now.arrived.firstOrNull() ?: 0)..(now.arrived.lastOrNull() ?: 0)
    logName(kind, if (offered == MANY) "keeps $kept" else if (offered > 0) "holds ${offered - 1}" else "none")
    if (now.arrived != (if (offered == MANY) kept else 1..MANY).toList()) log("lost")
}

fun Flow<Int>.elsewhere(): Flow<Int> = flowOn(queueDispatcher("other"))

fun Flow<Int>.viaProduceIn(): Flow<Int> = produceIn(CaseScope(scopeOf())).receiveAsFlow()

fun Flow<Int>.viaChannelFlow(): Flow<Int> = channelFlow { collect { send(it) } }

fun Flow<Int>.viaCallbackFlow(): Flow<Int> = callbackFlow {
    collect { send(it) }
    close()
}
