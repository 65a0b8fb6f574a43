// needs: core
package kcts.cases.compiler.varargs

import kcts.*

private fun digits(vararg all: Int): String {
    var text = ""
    for (each in all) text += each
    return text
}

private fun words(vararg all: Any?): String {
    var text = ""
    for (each in all) text += "<$each>"
    return text
}

// case: compiler/varargs/primitive-elements
// tests: COMPILER-1 varargs
// steps: note 1; later 2; note 3; returns "123"
fun primitiveElements() = everyWay { primitiveElementsBody() }

private suspend fun primitiveElementsBody(): String = digits(note(1), later(2), note(3))

// case: compiler/varargs/boxed-elements
// tests: COMPILER-1 varargs
// steps: later 1; note "a"; later null; returns "<1><a><null>"
fun boxedElements() = everyWay { words(later(1), note("a"), later(null)) }

// case: compiler/varargs/spread-before-a-suspension
// tests: COMPILER-1 arrays varargs
// steps: note 1; later 3; returns "123"
fun spreadBeforeASuspension() = everyWay { spreadBeforeASuspensionBody() }

private suspend fun spreadBeforeASuspensionBody(): String = digits(*intArrayOf(note(1), 2), later(3))

// case: compiler/varargs/suspension-inside-a-spread
// tests: COMPILER-1 arrays varargs
// steps: note 1; later 2; note 4; returns "<1><2><3><4>"
fun suspensionInsideASpread() = everyWay { suspensionInsideASpreadBody() }

private suspend fun suspensionInsideASpreadBody(): String = words(note(1), *arrayOf(later(2), 3), note(4))

private fun framed(left: Int, vararg middle: Int, right: Int): String = "$left ${middle.size} $right"

// case: compiler/varargs/between-other-parameters
// tests: COMPILER-1 named-arguments varargs
// steps: note 1; later 2; note 3; later 4; returns "1 2 4"
fun betweenOtherParameters() = everyWay { betweenOtherParametersBody() }

private suspend fun betweenOtherParametersBody(): String = framed(note(1), later(2), note(3), right = later(4))

private suspend fun total(vararg all: Long): Long {
    var sum = 0L
    for (each in all) sum += later(each)
    return sum
}

// case: compiler/varargs/of-a-suspend-function
// tests: COMPILER-1 varargs
// steps: later 5000000000; later 1; returns 5000000001
fun ofASuspendFunction() = everyWay { ofASuspendFunctionBody() }

private suspend fun ofASuspendFunctionBody(): Long = total(5000000000L, 1L)

// case: compiler/varargs/array-literal
// tests: COMPILER-1 arrays
// steps: note 1; later 2; later 3; returns 123
fun arrayLiteral() = everyWay { arrayLiteralBody() }

private suspend fun arrayLiteralBody(): Int {
    val all = intArrayOf(note(1), later(2), later(3))
    return all[0] * 100 + all[1] * 10 + all[2]
}

// case: compiler/varargs/list-literal
// tests: COMPILER-1 collections
// steps: later 1; note 2; later 3; returns "[1, 2, 3]"
fun listLiteral() = everyWay { listLiteralBody() }

private suspend fun listLiteralBody(): String = listOf(later(1), note(2), later(3)).toString()
