// needs: core
package kcts.cases.compiler.smart_casts

import kcts.*

// case: compiler/smart-casts/to-a-string
// tests: COMPILER-17 smart-casts
// steps: note "abc"; later 0; returns 3
fun toAString() = everyWay { toAStringBody() }

private suspend fun toAStringBody(): Int {
    val x: Any = note<Any>("abc")
    if (x !is String) return -1
    later(0)
    return x.length
}

// case: compiler/smart-casts/to-an-int
// tests: COMPILER-17 smart-casts
// steps: note 4; later 1; returns 5
fun toAnInt() = everyWay { toAnIntBody() }

private suspend fun toAnIntBody(): Int {
    val x = note<Any>(4)
    return if (x is Int) x + later(1) else -1
}

// case: compiler/smart-casts/to-a-long-that-is-not-null
// tests: COMPILER-17 smart-casts
// steps: later 5000000000; later 1; returns 5000000001
fun toALongThatIsNotNull() = everyWay { toALongThatIsNotNullBody() }

private suspend fun toALongThatIsNotNullBody(): Long {
    val x = later<Long?>(5000000000L)
    if (x == null) return -1L
    return later(1) + x
}

// case: compiler/smart-casts/in-the-right-side-of-and
// tests: COMPILER-17 smart-casts
// steps: later "abc"; later 3; returns true
fun inTheRightSideOfAnd() = everyWay { inTheRightSideOfAndBody() }

private suspend fun inTheRightSideOfAndBody(): Boolean {
    val x = later<Any>("abc")
    return x is String && later(3) == x.length
}

// case: compiler/smart-casts/in-a-when-branch
// tests: COMPILER-17 smart-casts
// steps: later true; later 0; returns "false"
fun inAWhenBranch() = everyWay { inAWhenBranchBody() }

private suspend fun inAWhenBranchBody(): String {
    return when (val x = later<Any>(true)) {
        is Int -> "${later(0) + x}"
        is Boolean -> { later(0); "${!x}" }
        else -> "other"
    }
}

// case: compiler/smart-casts/by-an-assignment
// tests: COMPILER-17 smart-casts
// steps: later 0; later 1; returns 4
fun byAnAssignment() = everyWay { byAnAssignmentBody() }

private suspend fun byAnAssignmentBody(): Int {
    var x: Any = "abc"
    x = "abcd"
    later(0)
    val length = x.length
    x = 1
    later(x)
    return length * x
}

// case: compiler/smart-casts/after-an-unsafe-cast
// tests: COMPILER-17 smart-casts
// steps: later "abc"; later 0; returns 3
fun afterAnUnsafeCast() = everyWay {
    val x = later<Any>("abc")
    x as String
    later(0)
    x.length
}

private interface Wide {
    val width: Int
}

private interface Tall {
    suspend fun height(): Int
}

private class Block : Wide, Tall {
    override val width = 2

    override suspend fun height(): Int = later(3)
}

// case: compiler/smart-casts/to-two-interfaces
// tests: COMPILER-17 inheritance smart-casts
// steps: later 3; returns 6
fun toTwoInterfaces() = everyWay { toTwoInterfacesBody() }

private suspend fun toTwoInterfacesBody(): Int {
    val x: Any = Block()
    return if (x is Wide && x is Tall) x.height() * x.width else -1
}

private suspend fun Any.lengthLater(): Int = if (this is String) later(0) + length else -1

// case: compiler/smart-casts/of-the-receiver
// tests: COMPILER-17 extensions smart-casts
// steps: later 0; returns 3
fun ofTheReceiver() = everyWay { ofTheReceiverBody() }

private suspend fun ofTheReceiverBody(): Int = "abc".lengthLater()

private suspend fun callIfAny(action: (suspend () -> Int)?): Int = if (action != null) action() + 1 else -1

// case: compiler/smart-casts/of-a-suspend-function-value
// tests: COMPILER-17 smart-casts
// steps: later 1; returns 2
fun ofASuspendFunctionValue() = everyWay { ofASuspendFunctionValueBody() }

private suspend fun ofASuspendFunctionValueBody(): Int = callIfAny { later(1) }
