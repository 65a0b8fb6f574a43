// needs: core
package kcts.cases.compiler.typed_values

import kcts.*

private suspend fun giveBoolean(): Boolean {
    later(0)
    return true
}

// case: compiler/typed-values/boolean
// tests: COMPILER-13
// steps: later 0; returns false
fun booleanCase() = everyWay { booleanBody() }

private suspend fun booleanBody(): Any = !giveBoolean()

private suspend fun giveByte(): Byte {
    later(0)
    return (-128).toByte()
}

// case: compiler/typed-values/byte
// tests: COMPILER-13 narrow-primitives
// steps: later 0; returns -129
fun byteCase() = everyWay { byteBody() }

private suspend fun byteBody(): Any = giveByte() - 1

private suspend fun giveShort(): Short {
    later(0)
    return (-32768).toShort()
}

// case: compiler/typed-values/short
// tests: COMPILER-13 narrow-primitives
// steps: later 0; returns -32769
fun shortCase() = everyWay { shortBody() }

private suspend fun shortBody(): Any = giveShort() - 1

private suspend fun giveChar(): Char {
    later(0)
    return 'x'
}

// case: compiler/typed-values/char
// tests: COMPILER-13 narrow-primitives
// steps: later 0; returns y
fun charCase() = everyWay { charBody() }

private suspend fun charBody(): Any = giveChar() + 1

private suspend fun giveInt(): Int {
    later(0)
    return -2147483647
}

// case: compiler/typed-values/int
// tests: COMPILER-13
// steps: later 0; returns -2147483648
fun intCase() = everyWay { intBody() }

private suspend fun intBody(): Any = giveInt() - 1

private suspend fun giveLong(): Long {
    later(0)
    return 9007199254740993L
}

// case: compiler/typed-values/long
// tests: COMPILER-13
// steps: later 0; returns 9007199254740995
fun longCase() = everyWay { longBody() }

private suspend fun longBody(): Any = giveLong() + 2

private suspend fun giveFloat(): Float {
    later(0)
    return 1.5f
}

// case: compiler/typed-values/float
// tests: COMPILER-13 floating-point
// steps: later 0; returns 0.75
fun floatCase() = everyWay { floatBody() }

private suspend fun floatBody(): Any = giveFloat() / 2

private suspend fun giveDouble(): Double {
    later(0)
    return 1048576.03125
}

// case: compiler/typed-values/double
// tests: COMPILER-13 floating-point
// steps: later 0; returns 2097152.0625
fun doubleCase() = everyWay { doubleBody() }

private suspend fun doubleBody(): Any = giveDouble() * 2

private suspend fun giveUbyte(): UByte {
    later(0)
    return 255u.toUByte()
}

// case: compiler/typed-values/ubyte
// tests: COMPILER-13 unsigned
// steps: later 0; returns 256
fun ubyte() = everyWay { ubyteBody() }

private suspend fun ubyteBody(): Any = giveUbyte() + 1u

private suspend fun giveUshort(): UShort {
    later(0)
    return 65535u.toUShort()
}

// case: compiler/typed-values/ushort
// tests: COMPILER-13 unsigned
// steps: later 0; returns 65536
fun ushort() = everyWay { ushortBody() }

private suspend fun ushortBody(): Any = giveUshort() + 1u

private suspend fun giveUint(): UInt {
    later(0)
    return 4294967295u
}

// case: compiler/typed-values/uint
// tests: COMPILER-13 unsigned
// steps: later 0; returns 2147483647
fun uint() = everyWay { uintBody() }

private suspend fun uintBody(): Any = giveUint() / 2u

private suspend fun giveUlong(): ULong {
    later(0)
    return 18446744073709551615uL
}

// case: compiler/typed-values/ulong
// tests: COMPILER-13 unsigned
// steps: later 0; returns 9223372036854775807
fun ulong() = everyWay { ulongBody() }

private suspend fun ulongBody(): Any = giveUlong() / 2u

private suspend fun giveNullableInt(): Int? {
    later(0)
    return null
}

// case: compiler/typed-values/nullable-int
// tests: COMPILER-13
// steps: later 0; returns -1
fun nullableInt() = everyWay { nullableIntBody() }

private suspend fun nullableIntBody(): Any = giveNullableInt() ?: -1

private suspend fun giveNullableLong(): Long? {
    later(0)
    return 5000000000L
}

// case: compiler/typed-values/nullable-long
// tests: COMPILER-13
// steps: later 0; returns 5000000000
fun nullableLong() = everyWay { nullableLongBody() }

private suspend fun nullableLongBody(): Any = giveNullableLong() ?: -1L

private suspend fun <T : Number> asNumber(value: T): T = later(value)

// case: compiler/typed-values/bounded-type-parameter
// tests: COMPILER-13
// steps: later 3; returns 4
fun boundedTypeParameter() = everyWay { boundedTypeParameterBody() }

private suspend fun boundedTypeParameterBody(): Int = asNumber(3).toInt() + 1

private suspend fun giveAny(): Any {
    later(0)
    return 5000000000L
}

// case: compiler/typed-values/boxed-long-keeps-its-class
// tests: COMPILER-13
// steps: later 0; returns "true false"
fun boxedLongKeepsItsClass() = everyWay { boxedLongKeepsItsClassBody() }

private suspend fun boxedLongKeepsItsClassBody(): String {
    val x = giveAny()
    return "${x is Long} ${x is Int}"
}

private suspend fun giveArray(): IntArray = intArrayOf(later(1), 2)

// case: compiler/typed-values/array
// tests: COMPILER-13 arrays
// steps: later 1; returns 2
fun array() = everyWay { arrayBody() }

private suspend fun arrayBody(): Int = giveArray()[1]

private suspend fun giveFunction(): (Int) -> Int {
    val base = later(10)
    return { it + base }
}

// case: compiler/typed-values/function
// tests: COMPILER-13
// steps: later 10; returns 11
fun functionCase() = everyWay { functionBody() }

private suspend fun functionBody(): Int = giveFunction()(1)

private suspend fun giveException(): Throwable = later(failure("own"))

// case: compiler/typed-values/exception-is-not-thrown
// tests: COMPILER-13
// steps: later own; returns own
fun exceptionIsNotThrown() = everyWay { exceptionIsNotThrownBody() }

private suspend fun exceptionIsNotThrownBody(): Any? = giveException()

private suspend fun giveNull(): Nothing? = later(null)

// case: compiler/typed-values/nullable-nothing
// tests: COMPILER-13
// steps: later null; returns "absent"
fun nullableNothing() = everyWay { nullableNothingBody() }

private suspend fun nullableNothingBody(): String = giveNull() ?: "absent"
