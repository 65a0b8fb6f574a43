// needs: core context dispatchers jobs builders flows merged-flows
package kcts.cases.flow.stops

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun passesEachInnerOne(outer: suspend Flow<Int>.() -> Unit) {
    fun stop(kind: String, inner: suspend FlowCollector<Int>.() -> Unit) {
        calls(kind) {
            flow {
                inner()
                log("went-on")
            }.outer()
        }
        runAll()
    }
    val source = flow {
        emit(1)
        Job().join()
    }
    stop("take") { source.take(2).collect { emit(it) } }
    stop("take-while") { source.takeWhile { true }.collect { emit(it) } }
    stop("first") { source.first { emit(it); false } }
    stop("zip") { source.zip(source) { value, _ -> value }.collect { emit(it) } }
}

// case: flow/stops/of-take
fun ofTake() = passesEachInnerOne { take(1).collect { } }

// case: flow/stops/of-take-while
fun ofTakeWhile() = passesEachInnerOne { takeWhile { false }.collect { } }

// case: flow/stops/of-first
fun ofFirst() = passesEachInnerOne { first() }

// case: flow/stops/of-zip
fun ofZip() = passesEachInnerOne { zip(flowOf(1)) { _, _ -> false }.collect { } }
