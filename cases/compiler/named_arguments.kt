// needs: core
package kcts.cases.compiler.named_arguments

import kcts.*

private fun join(a: Int, b: Int, c: Int): String = "$a$b$c"

private suspend fun joinLater(a: Int, b: Int): String = "$a$b" + later(9)

private class Point(val x: Int, val y: Int)

// case: compiler/named-arguments/reversed
// tests: COMPILER-1 named-arguments
// steps: later 3; later 2; later 1; returns "123"
fun reversed() = everyWay { reversedBody() }

private suspend fun reversedBody(): String = join(c = later(3), b = later(2), a = later(1))

// case: compiler/named-arguments/plain-one-written-first
// tests: COMPILER-1 named-arguments
// steps: note 3; later 1; note 2; returns "123"
fun plainOneWrittenFirst() = everyWay { plainOneWrittenFirstBody() }

private suspend fun plainOneWrittenFirstBody(): String = join(c = note(3), a = later(1), b = note(2))

// case: compiler/named-arguments/after-a-positional-one
// tests: COMPILER-1 named-arguments
// steps: note 1; later 3; note 2; returns "123"
fun afterAPositionalOne() = everyWay { join(note(1), c = later(3), b = note(2)) }

// case: compiler/named-arguments/of-a-suspend-call
// tests: COMPILER-1 named-arguments
// steps: note 2; note 1; later 9; returns "129"
fun ofASuspendCall() = everyWay { ofASuspendCallBody() }

private suspend fun ofASuspendCallBody(): String = joinLater(b = note(2), a = note(1))

// case: compiler/named-arguments/of-a-constructor
// tests: COMPILER-1 named-arguments
// steps: later 2; note 1; returns 12
fun ofAConstructor() = everyWay { ofAConstructorBody() }

private suspend fun ofAConstructorBody(): Int {
    val point = Point(y = later(2), x = note(1))
    return point.x * 10 + point.y
}

// case: compiler/named-arguments/variable-changed-by-a-later-one
// tests: COMPILER-1 named-arguments
// steps: later 2; returns "221"
fun variableChangedByALaterOne() = everyWay { variableChangedByALaterOneBody() }

private suspend fun variableChangedByALaterOneBody(): String {
    var x = 1
    return join(c = x, a = later(++x), b = x)
}

private data class Size(val width: Int, val height: Int)

// case: compiler/named-arguments/of-copy
// tests: COMPILER-1 data-classes named-arguments
// steps: later 4; note 3; returns "Size(width=3, height=4)"
fun ofCopy() = everyWay { ofCopyBody() }

private suspend fun ofCopyBody(): String = Size(1, 2).copy(height = later(4), width = note(3)).toString()
