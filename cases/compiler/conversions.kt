// needs: core
package kcts.cases.compiler.conversions

import kcts.*

private suspend fun around(action: suspend (Int) -> Int): Int = later(action(later(1)))

private fun doubled(n: Int): Int = note(n * 2)

// case: compiler/conversions/of-a-reference
// tests: COMPILER-22 references suspend-conversion
// steps: later 1; note 2; later 2; returns 2
fun ofAReference() = everyWay { around(::doubled) }

// case: compiler/conversions/of-a-function-value
// tests: COMPILER-22 suspend-conversion
// steps: later 1; later 11; returns 11
fun ofAFunctionValue() = everyWay { ofAFunctionValueBody() }

private suspend fun ofAFunctionValueBody(): Int {
    val plain: (Int) -> Int = { it + 10 }
    return around(plain)
}

private fun adder(n: Int): (Int) -> Int = { it + n }

// case: compiler/conversions/of-a-call-evaluates-it-once
// tests: COMPILER-22 suspend-conversion
// steps: later 10; later 1; later 11; returns 11
fun ofACallEvaluatesItOnce() = everyWay { ofACallEvaluatesItOnceBody() }

private suspend fun ofACallEvaluatesItOnceBody(): Int = around(adder(later(10)))

private suspend fun afterChange(action: suspend () -> Int, change: () -> Unit): Int {
    change()
    return later(action())
}

// case: compiler/conversions/of-a-variable-takes-its-present-value
// tests: COMPILER-22 suspend-conversion
// steps: later 1; returns 1
fun ofAVariableTakesItsPresentValue() = everyWay { ofAVariableTakesItsPresentValueBody() }

private suspend fun ofAVariableTakesItsPresentValueBody(): Int {
    var plain: () -> Int = { 1 }
    return afterChange(plain) { plain = { 2 } }
}

private fun shifted(n: Int, distance: Int = 10): Int = n + distance

// case: compiler/conversions/of-a-reference-with-a-default
// tests: COMPILER-22 default-arguments references suspend-conversion
// steps: later 1; later 11; returns 11
fun ofAReferenceWithADefault() = everyWay { around(::shifted) }

private class Cell(val n: Int)

private suspend fun contentOf(make: suspend (Int) -> Cell): Int = make(later(1)).n

// case: compiler/conversions/of-a-constructor
// tests: COMPILER-22 references suspend-conversion
// steps: later 1; returns 1
fun ofAConstructor() = everyWay { contentOf(::Cell) }
