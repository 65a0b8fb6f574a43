// needs: core
package kcts.cases.compiler.typed_parameters

import kcts.*

// case: compiler/typed-parameters/boolean
// tests: MACHINE-3
// steps: later 0; returns false
fun booleanCase() = everyWay { booleanBody() }

private suspend fun booleanBody(): Any {
    val action: suspend (Boolean) -> Any = { later(0); !it }
    return action(true)
}

// case: compiler/typed-parameters/byte
// tests: MACHINE-3 narrow-primitives
// steps: later 0; returns -129
fun byteCase() = everyWay { byteBody() }

private suspend fun byteBody(): Any {
    val action: suspend (Byte) -> Any = { later(0); it - 1 }
    return action((-128).toByte())
}

// case: compiler/typed-parameters/short
// tests: MACHINE-3 narrow-primitives
// steps: later 0; returns -32769
fun shortCase() = everyWay { shortBody() }

private suspend fun shortBody(): Any {
    val action: suspend (Short) -> Any = { later(0); it - 1 }
    return action((-32768).toShort())
}

// case: compiler/typed-parameters/char
// tests: MACHINE-3 narrow-primitives
// steps: later 0; returns y
fun charCase() = everyWay { charBody() }

private suspend fun charBody(): Any {
    val action: suspend (Char) -> Any = { later(0); it + 1 }
    return action('x')
}

// case: compiler/typed-parameters/long
// tests: MACHINE-3
// steps: later 0; returns 9007199254740995
fun longCase() = everyWay { longBody() }

private suspend fun longBody(): Any {
    val action: suspend (Long) -> Any = { later(0); it + 2 }
    return action(9007199254740993L)
}

// case: compiler/typed-parameters/float
// tests: MACHINE-3 floating-point
// steps: later 0; returns 0.75
fun floatCase() = everyWay { floatBody() }

private suspend fun floatBody(): Any {
    val action: suspend (Float) -> Any = { later(0); it / 2 }
    return action(1.5f)
}

// case: compiler/typed-parameters/double
// tests: MACHINE-3 floating-point
// steps: later 0; returns 2097152.0625
fun doubleCase() = everyWay { doubleBody() }

private suspend fun doubleBody(): Any {
    val action: suspend (Double) -> Any = { later(0); it * 2 }
    return action(1048576.03125)
}

// case: compiler/typed-parameters/uint
// tests: MACHINE-3 unsigned
// steps: later 0; returns 2147483647
fun uint() = everyWay { uintBody() }

private suspend fun uintBody(): Any {
    val action: suspend (UInt) -> Any = { later(0); it / 2u }
    return action(4294967295u)
}

// case: compiler/typed-parameters/ulong
// tests: MACHINE-3 unsigned
// steps: later 0; returns 9223372036854775807
fun ulong() = everyWay { ulongBody() }

private suspend fun ulongBody(): Any {
    val action: suspend (ULong) -> Any = { later(0); it / 2u }
    return action(18446744073709551615uL)
}

// case: compiler/typed-parameters/nullable-int
// tests: MACHINE-3
// steps: later 0; returns -1
fun nullableInt() = everyWay { nullableIntBody() }

private suspend fun nullableIntBody(): Any {
    val action: suspend (Int?) -> Any = { later(0); it ?: -1 }
    return action(null)
}
