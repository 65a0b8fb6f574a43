// needs: core
package kcts.cases.compiler.typed_locals

import kcts.*

// case: compiler/typed-locals/boolean
// tests: MACHINE-3
// steps: note true; later 0; returns false
fun booleanCase() = everyWay { booleanBody() }

private suspend fun booleanBody(): Any {
    val kept: Boolean = note(true)
    later(0)
    return !kept
}

// case: compiler/typed-locals/byte
// tests: MACHINE-3 narrow-primitives
// steps: note -128; later 0; returns -129
fun byteCase() = everyWay { byteBody() }

private suspend fun byteBody(): Any {
    val kept: Byte = note((-128).toByte())
    later(0)
    return kept - 1
}

// case: compiler/typed-locals/short
// tests: MACHINE-3 narrow-primitives
// steps: note -32768; later 0; returns -32769
fun shortCase() = everyWay { shortBody() }

private suspend fun shortBody(): Any {
    val kept: Short = note((-32768).toShort())
    later(0)
    return kept - 1
}

// case: compiler/typed-locals/char
// tests: MACHINE-3 narrow-primitives
// steps: note x; later 0; returns y
fun charCase() = everyWay { charBody() }

private suspend fun charBody(): Any {
    val kept: Char = note('x')
    later(0)
    return kept + 1
}

// case: compiler/typed-locals/int
// tests: MACHINE-3
// steps: note -2147483647; later 0; returns -2147483648
fun intCase() = everyWay { intBody() }

private suspend fun intBody(): Any {
    val kept: Int = note(-2147483647)
    later(0)
    return kept - 1
}

// case: compiler/typed-locals/long
// tests: MACHINE-3
// steps: note 9007199254740993; later 0; returns 9007199254740995
fun longCase() = everyWay { longBody() }

private suspend fun longBody(): Any {
    val kept: Long = note(9007199254740993L)
    later(0)
    return kept + 2
}

// case: compiler/typed-locals/float
// tests: MACHINE-3 floating-point
// steps: note 1.5; later 0; returns 0.75
fun floatCase() = everyWay { floatBody() }

private suspend fun floatBody(): Any {
    val kept: Float = note(1.5f)
    later(0)
    return kept / 2
}

// case: compiler/typed-locals/double
// tests: MACHINE-3 floating-point
// steps: note 1048576.03125; later 0; returns 2097152.0625
fun doubleCase() = everyWay { doubleBody() }

private suspend fun doubleBody(): Any {
    val kept: Double = note(1048576.03125)
    later(0)
    return kept * 2
}

// case: compiler/typed-locals/ubyte
// tests: MACHINE-3 unsigned
// steps: note 255; later 0; returns 256
fun ubyte() = everyWay { ubyteBody() }

private suspend fun ubyteBody(): Any {
    val kept: UByte = note(255u.toUByte())
    later(0)
    return kept + 1u
}

// case: compiler/typed-locals/ushort
// tests: MACHINE-3 unsigned
// steps: note 65535; later 0; returns 65536
fun ushort() = everyWay { ushortBody() }

private suspend fun ushortBody(): Any {
    val kept: UShort = note(65535u.toUShort())
    later(0)
    return kept + 1u
}

// case: compiler/typed-locals/uint
// tests: MACHINE-3 unsigned
// steps: note 4294967295; later 0; returns 2147483647
fun uint() = everyWay { uintBody() }

private suspend fun uintBody(): Any {
    val kept: UInt = note(4294967295u)
    later(0)
    return kept / 2u
}

// case: compiler/typed-locals/ulong
// tests: MACHINE-3 unsigned
// steps: note 18446744073709551615; later 0; returns 9223372036854775807
fun ulong() = everyWay { ulongBody() }

private suspend fun ulongBody(): Any {
    val kept: ULong = note(18446744073709551615uL)
    later(0)
    return kept / 2u
}

// case: compiler/typed-locals/nullable-int
// tests: MACHINE-3
// steps: note null; later 0; returns -1
fun nullableInt() = everyWay { nullableIntBody() }

private suspend fun nullableIntBody(): Any {
    val kept: Int? = note(null)
    later(0)
    return kept ?: -1
}

// case: compiler/typed-locals/nullable-long
// tests: MACHINE-3
// steps: note 5000000000; later 0; returns 5000000000
fun nullableLong() = everyWay { nullableLongBody() }

private suspend fun nullableLongBody(): Any {
    val kept: Long? = note(5000000000L)
    later(0)
    return kept ?: -1L
}
