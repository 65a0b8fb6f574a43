// needs: core
package kcts.cases.compiler.assignments

import kcts.*

private class Cell(var n: Int)

private suspend fun overwrite(cell: Cell): Int {
    cell.n = 100
    return later(2)
}

private fun found(cell: Cell): Cell {
    note("found")
    return cell
}

// case: compiler/assignments/local
// tests: COMPILER-4
// steps: later 2; returns 3
fun local() = everyWay { localBody() }

private suspend fun localBody(): Int {
    var x = 1
    x += later(2)
    return x
}

// case: compiler/assignments/every-operator
// tests: COMPILER-4
// steps: later 3; later 4; later 5; later 3; returns 2
fun everyOperator() = everyWay {
    var x = 10
    x -= later(3)
    x *= later(4)
    x /= later(5)
    x %= later(3)
    x
}

// case: compiler/assignments/local-is-read-before-the-right-side
// tests: COMPILER-4
// steps: later 2; returns 3
fun localIsReadBeforeTheRightSide() = everyWay { localIsReadBeforeTheRightSideBody() }

private suspend fun localIsReadBeforeTheRightSideBody(): Int {
    var x = 1
    x += later(++x)
    return x
}

// case: compiler/assignments/string
// tests: COMPILER-4
// steps: later 1; later "b"; returns "a1b"
fun string() = everyWay { stringBody() }

private suspend fun stringBody(): String {
    var text = "a"
    text += later(1)
    text += later("b")
    return text
}

// case: compiler/assignments/captured-local-is-read-first
// tests: COMPILER-4
// steps: later 2; returns 3
fun capturedLocalIsReadFirst() = everyWay { capturedLocalIsReadFirstBody() }

private suspend fun capturedLocalIsReadFirstBody(): Int {
    var x = 1
    val change = { x = 100; 2 }
    x += later(change())
    return x
}

// case: compiler/assignments/failure-leaves-the-variable
// tests: COMPILER-4
// steps: later 2; returns 2
// failing at 1: returns 1
fun failureLeavesTheVariable() = everyWay { failureLeavesTheVariableBody() }

private suspend fun failureLeavesTheVariableBody(): Int {
    var x = 1
    try {
        x = later(2)
    } catch (e: Throwable) {
    }
    return x
}

// case: compiler/assignments/property-receiver-comes-first
// tests: COMPILER-4
// steps: note "found"; later 2; returns 2
fun propertyReceiverComesFirst() = everyWay { propertyReceiverComesFirstBody() }

private suspend fun propertyReceiverComesFirstBody(): Int {
    val cell = Cell(1)
    found(cell).n = later(2)
    return cell.n
}

// case: compiler/assignments/property-receiver-is-evaluated-once
// tests: COMPILER-4
// steps: note "found"; later 2; returns 3
fun propertyReceiverIsEvaluatedOnce() = everyWay { propertyReceiverIsEvaluatedOnceBody() }

private suspend fun propertyReceiverIsEvaluatedOnceBody(): Int {
    val cell = Cell(1)
    found(cell).n += later(2)
    return cell.n
}

// case: compiler/assignments/property-is-read-before-the-right-side
// tests: COMPILER-4
// steps: later 2; returns 3
fun propertyIsReadBeforeTheRightSide() = everyWay { propertyIsReadBeforeTheRightSideBody() }

private suspend fun propertyIsReadBeforeTheRightSideBody(): Int {
    val cell = Cell(1)
    cell.n += overwrite(cell)
    return cell.n
}

private suspend fun foundLater(cell: Cell): Cell {
    later("found")
    return cell
}

// case: compiler/assignments/property-receiver-suspends
// tests: COMPILER-4
// steps: later "found"; note 2; returns 3
fun propertyReceiverSuspends() = everyWay { propertyReceiverSuspendsBody() }

private suspend fun propertyReceiverSuspendsBody(): Int {
    val cell = Cell(1)
    foundLater(cell).n += note(2)
    return cell.n
}

// case: compiler/assignments/increment-with-a-receiver-that-suspends
// tests: COMPILER-4
// steps: later "found"; returns "1 2"
fun incrementWithAReceiverThatSuspends() = everyWay { incrementWithAReceiverThatSuspendsBody() }

private suspend fun incrementWithAReceiverThatSuspendsBody(): String {
    val cell = Cell(1)
    val old = foundLater(cell).n++
    return "$old ${cell.n}"
}

private class Watched {
    var n: Int = 1
        get() = note(field)
        set(value) {
            field = note(value)
        }
}

// case: compiler/assignments/getter-then-right-side-then-setter
// tests: COMPILER-4
// steps: note 1; later 2; note 3; returns "done"
fun getterThenRightSideThenSetter() = everyWay { getterThenRightSideThenSetterBody() }

private suspend fun getterThenRightSideThenSetterBody(): String {
    Watched().n += later(2)
    return "done"
}

private class Account(var balance: Long) {
    suspend fun deposit(amount: Long): Long {
        balance += later(amount)
        return balance
    }
}

// case: compiler/assignments/property-of-this
// tests: COMPILER-4
// steps: later 1; returns 5000000001
fun propertyOfThis() = everyWay { propertyOfThisBody() }

private suspend fun propertyOfThisBody(): Long = Account(5000000000L).deposit(1L)

private var level = 0

private suspend fun overwriteLevel(): Int {
    level = 100
    return later(2)
}

// case: compiler/assignments/top-level-is-read-before-the-right-side
// tests: COMPILER-4
// steps: later 2; returns 3
fun topLevelIsReadBeforeTheRightSide() = everyWay { topLevelIsReadBeforeTheRightSideBody() }

private suspend fun topLevelIsReadBeforeTheRightSideBody(): Int {
    level = 1
    level += overwriteLevel()
    return level
}

// case: compiler/assignments/safe-with-a-receiver
// tests: COMPILER-4
// steps: later 2; returns 2
fun safeWithAReceiver() = everyWay { safeWithAReceiverBody() }

private suspend fun safeWithAReceiverBody(): Int {
    val cell = Cell(1)
    val maybe: Cell? = cell
    maybe?.n = later(2)
    return cell.n
}

// case: compiler/assignments/safe-with-null-skips-the-right-side
// tests: COMPILER-4
// steps: later null; returns "done"
fun safeWithNullSkipsTheRightSide() = everyWay { safeWithNullSkipsTheRightSideBody() }

private suspend fun safeWithNullSkipsTheRightSideBody(): String {
    later<Cell?>(null)?.n = later(2)
    return "done"
}

// case: compiler/assignments/array-element
// tests: COMPILER-4 arrays
// steps: note 1; later 7; returns 7
fun arrayElement() = everyWay { arrayElementBody() }

private suspend fun arrayElementBody(): Int {
    val all = intArrayOf(0, 0)
    all[note(1)] = later(7)
    return all[1]
}

// case: compiler/assignments/array-index-is-evaluated-once
// tests: COMPILER-4 arrays
// steps: later 1; later 7; returns 12
fun arrayIndexIsEvaluatedOnce() = everyWay { arrayIndexIsEvaluatedOnceBody() }

private suspend fun arrayIndexIsEvaluatedOnceBody(): Int {
    val all = intArrayOf(0, 5)
    all[later(1)] += later(7)
    return all[1]
}

// case: compiler/assignments/array-index-with-an-increment
// tests: COMPILER-4 arrays
// steps: later 7; returns "7 0 1"
fun arrayIndexWithAnIncrement() = everyWay { arrayIndexWithAnIncrementBody() }

private suspend fun arrayIndexWithAnIncrementBody(): String {
    val all = intArrayOf(0, 0)
    var i = 0
    all[i++] = later(7)
    return "${all[0]} ${all[1]} $i"
}

// case: compiler/assignments/wide-array-element-is-incremented
// tests: COMPILER-4 arrays
// steps: later 0; returns "5000000000 5000000001"
fun wideArrayElementIsIncremented() = everyWay { wideArrayElementIsIncrementedBody() }

private suspend fun wideArrayElementIsIncrementedBody(): String {
    val all = longArrayOf(5000000000L)
    val old = all[later(0)]++
    return "$old ${all[0]}"
}

private class Grid {
    operator fun get(x: Int, y: Int): Int = note(x * 10 + y)

    operator fun set(x: Int, y: Int, value: Int) {
        note("$x $y $value")
    }
}

// case: compiler/assignments/indices-then-value-then-set
// tests: COMPILER-4 operators
// steps: later 1; note 2; later 3; note "1 2 3"; returns "done"
fun indicesThenValueThenSet() = everyWay { indicesThenValueThenSetBody() }

private suspend fun indicesThenValueThenSetBody(): String {
    Grid()[later(1), note(2)] = later(3)
    return "done"
}

// case: compiler/assignments/indices-then-get-then-value-then-set
// tests: COMPILER-4 operators
// steps: note 1; later 2; note 12; later 3; note "1 2 15"; returns "done"
fun indicesThenGetThenValueThenSet() = everyWay { indicesThenGetThenValueThenSetBody() }

private suspend fun indicesThenGetThenValueThenSetBody(): String {
    Grid()[note(1), later(2)] += later(3)
    return "done"
}

// case: compiler/assignments/map-entry
// tests: COMPILER-4 collections
// steps: later "k"; later 1; returns "{k=1}"
fun mapEntry() = everyWay { mapEntryBody() }

private suspend fun mapEntryBody(): String {
    val entries = mutableMapOf<String, Int>()
    entries[later("k")] = later(1)
    return entries.toString()
}

private class Logged(var n: Int) {
    operator fun getValue(owner: Any?, property: Any?): Int = note(n)

    operator fun setValue(owner: Any?, property: Any?, value: Int) {
        n = note(value)
    }
}

// case: compiler/assignments/delegated-local
// tests: COMPILER-4 delegation operators
// steps: note 1; later 2; note 3; note 3; returns 3
fun delegatedLocal() = everyWay { delegatedLocalBody() }

private suspend fun delegatedLocalBody(): Int {
    var x by Logged(1)
    x += later(2)
    return x
}
