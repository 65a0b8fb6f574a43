// needs: core context dispatchers jobs flows channel-flows merged-flows
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.buffer.merged

import kcts.*
import kcts.cases.buffer.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun Flow<Int>.viaFlatMapMerge(concurrency: Int): Flow<Int> = flowOf(Unit).flatMapMerge(concurrency) { this }

private fun Flow<Int>.viaTransformLatest(): Flow<Int> =
    flowOf(Unit).transformLatest { emitAll(this@viaTransformLatest) }

// case: buffer/merged/buffered-by-default
fun bufferedByDefault() {
    measure("flat-map-merge", measuredSource().viaFlatMapMerge(2))
    measure("transform-latest", measuredSource().viaTransformLatest())
    measure("one-at-a-time", measuredSource().viaFlatMapMerge(1))
}

// case: buffer/merged/merge-has-the-default-buffer
fun mergeHasTheDefaultBuffer() {
    measure("merge", merge(measuredSource()))
}

// case: buffer/merged/merge-fuses
fun mergeFuses() {
    measure("size", merge(measuredSource()).buffer(2))
    measure("flow-on", merge(measuredSource()).elsewhere().buffer(0))
    measure("produce-in", merge(measuredSource()).buffer(2).viaProduceIn())
    measure("upstream", merge(measuredSource().buffer(1)).buffer(2))
}

// case: buffer/merged/flat-map-merge-fuses
fun flatMapMergeFuses() {
    measure("zero", measuredSource().viaFlatMapMerge(2).buffer(0))
    measure("size", measuredSource().viaFlatMapMerge(2).buffer(100))
    measure("flow-on", measuredSource().viaFlatMapMerge(2).elsewhere())
    measure("produce-in", measuredSource().viaFlatMapMerge(2).viaProduceIn())
}

// case: buffer/merged/transform-latest-takes-a-size
fun transformLatestTakesASize() {
    measure("zero", measuredSource().viaTransformLatest().buffer(0))
    measure("size", measuredSource().viaTransformLatest().buffer(100))
    measure("conflate", measuredSource().viaTransformLatest().conflate())
}

// case: buffer/merged/merge-may-drop
fun mergeMayDrop() {
    measure("conflate", merge(measuredSource()).conflate())
    measure("latest", merge(measuredSource()).buffer(2, BufferOverflow.DROP_LATEST))
}

// case: buffer/merged/flat-map-merge-may-drop
fun flatMapMergeMayDrop() {
    measure("conflate", measuredSource().viaFlatMapMerge(2).conflate())
    measure("latest", measuredSource().viaFlatMapMerge(2).buffer(2, BufferOverflow.DROP_LATEST))
}

// case: buffer/merged/zip-has-no-buffer
fun zipHasNoBuffer() {
    val zeros = flow<Int> { repeat(300) { emit(0) } }
    measure("first", measuredSource().zip(zeros) { value, _ -> value })
    measure("second", zeros.zip(measuredSource()) { _, value -> value })
}
