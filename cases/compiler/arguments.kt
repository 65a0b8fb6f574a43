// needs: core
package kcts.cases.compiler.arguments

import kcts.*

private fun join(a: Int, b: Int, c: Int): String = "$a$b$c"

private fun both(a: Any?, b: Any?): String = "$a $b"

private suspend fun joinLater(a: Int, b: Int): String = "$a$b" + later(9)

private class Cell(var n: Int) {
    fun beside(a: Int, b: Int): String = "$n$a$b"
}

// case: compiler/arguments/between-two-others
// tests: COMPILER-1
// steps: note 1; later 2; note 3; returns "123"
fun betweenTwoOthers() = everyWay { join(note(1), later(2), note(3)) }

// case: compiler/arguments/all-suspend
// tests: COMPILER-1
// steps: later 1; later 2; later 3; returns "123"
fun allSuspend() = everyWay { join(later(1), later(2), later(3)) }

// case: compiler/arguments/variable-changed-by-a-later-one
// tests: COMPILER-1
// steps: later 2; returns "122"
fun variableChangedByALaterOne() = everyWay {
    var x = 1
    join(x, later(++x), x)
}

// case: compiler/arguments/last-suspends
// tests: COMPILER-1
// steps: note 1; note 2; later 3; returns "123"
fun lastSuspends() = everyWay { lastSuspendsBody() }

private suspend fun lastSuspendsBody(): String = join(note(1), note(2), later(3))

// case: compiler/arguments/first-and-last-suspend
// tests: COMPILER-1
// steps: later 1; note 2; later 3; returns "123"
fun firstAndLastSuspend() = everyWay { firstAndLastSuspendBody() }

private suspend fun firstAndLastSuspendBody(): String = join(later(1), note(2), later(3))

// case: compiler/arguments/nested-calls-have-operands-pending
// tests: COMPILER-1
// steps: note 1; note 2; later 3; note 4; returns "1 234"
fun nestedCallsHaveOperandsPending() = everyWay { nestedCallsHaveOperandsPendingBody() }

private suspend fun nestedCallsHaveOperandsPendingBody(): String = both(note(1), join(note(2), later(3), note(4)))

// case: compiler/arguments/of-a-suspend-call
// tests: COMPILER-1
// steps: note 1; later 2; later 9; returns "129"
fun ofASuspendCall() = everyWay { ofASuspendCallBody() }

private suspend fun ofASuspendCallBody(): String = joinLater(note(1), later(2))

// case: compiler/arguments/suspend-call-inside-itself
// tests: COMPILER-1
// steps: later 1; later 2; later 3; returns 3
fun suspendCallInsideItself() = everyWay { suspendCallInsideItselfBody() }

private suspend fun suspendCallInsideItselfBody(): Int = later(later(later(1) + 1) + 1)

// case: compiler/arguments/receiver-comes-first
// tests: COMPILER-1
// steps: note 1; later 2; note 3; returns "123"
fun receiverComesFirst() = everyWay { receiverComesFirstBody() }

private suspend fun receiverComesFirstBody(): String = Cell(note(1)).beside(later(2), note(3))

// case: compiler/arguments/receiver-suspends
// tests: COMPILER-1
// steps: later 1; note 2; note 3; returns "123"
fun receiverSuspends() = everyWay { receiverSuspendsBody() }

private suspend fun receiverSuspendsBody(): String = Cell(later(1)).beside(note(2), note(3))

private suspend fun raise(cell: Cell): Int {
    cell.n = later(7)
    return 2
}

// case: compiler/arguments/property-changed-by-the-callee
// tests: COMPILER-1
// steps: later 7; returns "127"
fun propertyChangedByTheCallee() = everyWay { propertyChangedByTheCalleeBody() }

private suspend fun propertyChangedByTheCalleeBody(): String {
    val cell = Cell(1)
    return join(cell.n, raise(cell), cell.n)
}

private var level = 0

private suspend fun raiseLevel(): Int {
    level = later(7)
    return 2
}

// case: compiler/arguments/top-level-variable-changed-by-the-callee
// tests: COMPILER-1
// steps: later 7; returns "127"
fun topLevelVariableChangedByTheCallee() = everyWay { topLevelVariableChangedByTheCalleeBody() }

private suspend fun topLevelVariableChangedByTheCalleeBody(): String {
    level = 1
    return join(level, raiseLevel(), level)
}

private class Gauge {
    val reading: Int
        get() = note(1)
}

// case: compiler/arguments/getter-runs-before-the-suspension
// tests: COMPILER-1
// steps: note 1; later 2; note 1; returns "121"
fun getterRunsBeforeTheSuspension() = everyWay { getterRunsBeforeTheSuspensionBody() }

private suspend fun getterRunsBeforeTheSuspensionBody(): String {
    val gauge = Gauge()
    return join(gauge.reading, later(2), gauge.reading)
}

// case: compiler/arguments/receiver-variable-changed-by-an-argument
// tests: COMPILER-1
// steps: later 2; returns "123"
fun receiverVariableChangedByAnArgument() = everyWay { receiverVariableChangedByAnArgumentBody() }

private suspend fun receiverVariableChangedByAnArgumentBody(): String {
    var cell = Cell(1)
    return cell.beside(if (later(2) == 2) { cell = Cell(8); 2 } else 0, 3)
}

// case: compiler/arguments/captured-variable-changed-by-a-later-one
// tests: COMPILER-1
// steps: later 5; returns "155"
fun capturedVariableChangedByALaterOne() = everyWay { capturedVariableChangedByALaterOneBody() }

private suspend fun capturedVariableChangedByALaterOneBody(): String {
    var x = 1
    val change = { x = 5; x }
    return join(x, later(change()), x)
}

// case: compiler/arguments/conditional-before-a-suspension
// tests: COMPILER-1
// steps: note true; note 1; later 2; returns "123"
fun conditionalBeforeASuspension() = everyWay { conditionalBeforeASuspensionBody() }

private suspend fun conditionalBeforeASuspensionBody(): String = join(if (note(true)) note(1) else note(0), later(2), 3)

// case: compiler/arguments/suspension-in-a-conditional-one
// tests: COMPILER-1
// steps: note 1; later 2; note 3; returns "123"
fun suspensionInAConditionalOne() = everyWay { suspensionInAConditionalOneBody() }

private suspend fun suspensionInAConditionalOneBody(): String {
    val one = note(1)
    return join(one, if (one > 0) later(2) else 0, note(3))
}

// case: compiler/arguments/earlier-one-throws
// tests: COMPILER-1
// steps: later 0; throws own
fun earlierOneThrows() = everyWay { earlierOneThrowsBody() }

private suspend fun earlierOneThrowsBody(): Any? = both(if (later(0) == 0) throw failure("own") else 1, later(2))

// case: compiler/arguments/failed-cast-comes-before-the-suspension
// tests: COMPILER-1
// steps: later "a"; returns "refused"
fun failedCastComesBeforeTheSuspension() = everyWay { failedCastComesBeforeTheSuspensionBody() }

private suspend fun failedCastComesBeforeTheSuspensionBody(): String {
    val text: Any = later("a")
    return try {
        both(text as Cell, later(2))
    } catch (e: ClassCastException) {
        "refused"
    }
}

// case: compiler/arguments/null-check-comes-before-the-suspension
// tests: COMPILER-1
// steps: later null; returns "refused"
fun nullCheckComesBeforeTheSuspension() = everyWay { nullCheckComesBeforeTheSuspensionBody() }

private suspend fun nullCheckComesBeforeTheSuspensionBody(): String {
    val absent = later<String?>(null)
    return try {
        both(absent!!, later(2))
    } catch (e: NullPointerException) {
        "refused"
    }
}

private fun adder(n: Int): (Int) -> Int = { it + n }

// case: compiler/arguments/function-value-comes-first
// tests: COMPILER-1
// steps: note 10; later 2; returns 12
fun functionValueComesFirst() = everyWay { functionValueComesFirstBody() }

private suspend fun functionValueComesFirstBody(): Int = adder(note(10))(later(2))

private fun feed(n: Int, action: (Int) -> Int): Int = action(n)

// case: compiler/arguments/trailing-lambda-after-a-suspension
// tests: COMPILER-1
// steps: later 2; note 2; returns 20
fun trailingLambdaAfterASuspension() = everyWay { trailingLambdaAfterASuspensionBody() }

private suspend fun trailingLambdaAfterASuspensionBody(): Int = feed(later(2)) { note(it) * 10 }

private fun Int.followedBy(other: Int): String = "$this$other"

// case: compiler/arguments/extension-receiver-comes-first
// tests: COMPILER-1 extensions
// steps: note 1; later 2; returns "12"
fun extensionReceiverComesFirst() = everyWay { extensionReceiverComesFirstBody() }

private suspend fun extensionReceiverComesFirstBody(): String = note(1).followedBy(later(2))

// case: compiler/arguments/of-a-library-method
// tests: COMPILER-1
// steps: note "abcd"; later 1; later 3; returns "bc"
fun ofALibraryMethod() = everyWay { ofALibraryMethodBody() }

private suspend fun ofALibraryMethodBody(): String = note("abcd").substring(later(1), later(3))
