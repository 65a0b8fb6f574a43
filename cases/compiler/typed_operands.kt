// needs: core
package kcts.cases.compiler.typed_operands

import kcts.*

private fun afterBoolean(a: Boolean, b: Int): String = "$a $b"

// case: compiler/typed-operands/boolean
// tests: MACHINE-3
// steps: note true; later 0; returns "true 0"
fun booleanCase() = everyWay { booleanBody() }

private suspend fun booleanBody(): String = afterBoolean(note(true), later(0))

private fun afterByte(a: Byte, b: Int): String = "$a $b"

// case: compiler/typed-operands/byte
// tests: MACHINE-3 narrow-primitives
// steps: note -128; later 0; returns "-128 0"
fun byteCase() = everyWay { byteBody() }

private suspend fun byteBody(): String = afterByte(note((-128).toByte()), later(0))

private fun afterShort(a: Short, b: Int): String = "$a $b"

// case: compiler/typed-operands/short
// tests: MACHINE-3 narrow-primitives
// steps: note -32768; later 0; returns "-32768 0"
fun shortCase() = everyWay { shortBody() }

private suspend fun shortBody(): String = afterShort(note((-32768).toShort()), later(0))

private fun afterChar(a: Char, b: Int): String = "$a $b"

// case: compiler/typed-operands/char
// tests: MACHINE-3 narrow-primitives
// steps: note x; later 0; returns "x 0"
fun charCase() = everyWay { charBody() }

private suspend fun charBody(): String = afterChar(note('x'), later(0))

private fun afterLong(a: Long, b: Int): String = "$a $b"

// case: compiler/typed-operands/long
// tests: MACHINE-3
// steps: note 9007199254740993; later 0; returns "9007199254740993 0"
fun longCase() = everyWay { longBody() }

private suspend fun longBody(): String = afterLong(note(9007199254740993L), later(0))

private fun afterFloat(a: Float, b: Int): String = "$a $b"

// case: compiler/typed-operands/float
// tests: MACHINE-3 floating-point
// steps: note 1.5; later 0; returns "1.5 0"
fun floatCase() = everyWay { floatBody() }

private suspend fun floatBody(): String = afterFloat(note(1.5f), later(0))

private fun afterDouble(a: Double, b: Int): String = "$a $b"

// case: compiler/typed-operands/double
// tests: MACHINE-3 floating-point
// steps: note 1048576.03125; later 0; returns "1048576.03125 0"
fun doubleCase() = everyWay { doubleBody() }

private suspend fun doubleBody(): String = afterDouble(note(1048576.03125), later(0))

private fun afterUint(a: UInt, b: Int): String = "$a $b"

// case: compiler/typed-operands/uint
// tests: MACHINE-3 unsigned
// steps: note 4294967295; later 0; returns "4294967295 0"
fun uint() = everyWay { uintBody() }

private suspend fun uintBody(): String = afterUint(note(4294967295u), later(0))

private fun afterUlong(a: ULong, b: Int): String = "$a $b"

// case: compiler/typed-operands/ulong
// tests: MACHINE-3 unsigned
// steps: note 18446744073709551615; later 0; returns "18446744073709551615 0"
fun ulong() = everyWay { ulongBody() }

private suspend fun ulongBody(): String = afterUlong(note(18446744073709551615uL), later(0))

private fun afterNullableLong(a: Long?, b: Int): String = "$a $b"

// case: compiler/typed-operands/nullable-long
// tests: MACHINE-3
// steps: note 5000000000; later 0; returns "5000000000 0"
fun nullableLong() = everyWay { nullableLongBody() }

private suspend fun nullableLongBody(): String = afterNullableLong(note(5000000000L), later(0))
