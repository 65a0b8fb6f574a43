// needs: core
package kcts.cases.compiler.locals

import kcts.*

// case: compiler/locals/many-of-mixed-types
// tests: MACHINE-3
// steps: later 0; returns "1 5000000000 a true 2 b"
fun manyOfMixedTypes() = everyWay { manyOfMixedTypesBody() }

private suspend fun manyOfMixedTypesBody(): String {
    val a = 1
    var b = 5000000000L
    var c = "a"
    var d = true
    var e = 2
    var f = "b"
    later(0)
    return "$a $b $c $d $e $f"
}

// case: compiler/locals/changed-between-points
// tests: MACHINE-3
// steps: later 0; later 0; returns "2 1"
fun changedBetweenPoints() = everyWay { changedBetweenPointsBody() }

private suspend fun changedBetweenPointsBody(): String {
    var a = 1
    var b = 2
    later(0)
    val old = a
    a = b
    b = old
    later(0)
    return "$a $b"
}

// case: compiler/locals/live-sets-differ-at-each-point
// tests: MACHINE-3
// steps: note "a"; later 0; note "a"; note "b"; later 0; returns "b"
fun liveSetsDifferAtEachPoint() = everyWay { liveSetsDifferAtEachPointBody() }

private suspend fun liveSetsDifferAtEachPointBody(): String {
    val a = note("a")
    later(0)
    note(a)
    val b = note("b")
    later(0)
    return b
}

// case: compiler/locals/unused-until-the-third-point
// tests: MACHINE-3
// steps: note 7; later 1; later 2; later 3; returns 7
fun unusedUntilTheThirdPoint() = everyWay { unusedUntilTheThirdPointBody() }

private suspend fun unusedUntilTheThirdPointBody(): Int {
    val kept = note(7)
    later(1)
    later(2)
    later(3)
    return kept
}

// case: compiler/locals/scopes-reuse-a-slot-for-another-type
// tests: MACHINE-3
// steps: later 1; note 5000000000; later 2; note "text2"; returns "done"
fun scopesReuseASlotForAnotherType() = everyWay { scopesReuseASlotForAnotherTypeBody() }

private suspend fun scopesReuseASlotForAnotherTypeBody(): String {
    for (i in 1..2) {
        if (i == 1) {
            val wide = 4999999999L + i
            later(i)
            note(wide)
        } else {
            val text = "text$i"
            later(i)
            note(text)
        }
    }
    return "done"
}

// case: compiler/locals/shadowed
// tests: MACHINE-3
// steps: later 2; note 2; returns 1
fun shadowed() = everyWay { shadowedBody() }

private suspend fun shadowedBody(): Int {
    var x = 1
    if (x == 1) {
        var x = 2
        later(x)
        note(x)
    }
    return x
}

// case: compiler/locals/declared-before-and-assigned-after
// tests: MACHINE-3
// steps: later 1; later 2; returns "text"
fun declaredBeforeAndAssignedAfter() = everyWay { declaredBeforeAndAssignedAfterBody() }

private suspend fun declaredBeforeAndAssignedAfterBody(): String {
    val text: String
    later(1)
    text = "text"
    later(2)
    return text
}

// case: compiler/locals/null-then-an-object
// tests: MACHINE-3
// steps: later 1; note null; later 2; returns "text"
fun nullThenAnObject() = everyWay { nullThenAnObjectBody() }

private suspend fun nullThenAnObjectBody(): String? {
    var text: String? = null
    later(1)
    note(text)
    text = "text"
    later(2)
    return text
}

// case: compiler/locals/object-then-null
// tests: MACHINE-3
// steps: later 1; note "text"; later 2; returns null
fun objectThenNull() = everyWay { objectThenNullBody() }

private suspend fun objectThenNullBody(): Any? {
    var text: String? = "text"
    later(1)
    note(text)
    text = null
    later(2)
    return text
}

// case: compiler/locals/null-at-first-in-a-loop
// tests: MACHINE-3
// steps: later 1; note null; later 2; note "1"; returns "done"
fun nullAtFirstInALoop() = everyWay { nullAtFirstInALoopBody() }

private suspend fun nullAtFirstInALoopBody(): String {
    var last: String? = null
    for (i in 1..2) {
        later(i)
        note(last)
        last = "$i"
    }
    return "done"
}

// case: compiler/locals/only-ever-null
// tests: MACHINE-3
// steps: later 1; returns null
fun onlyEverNull() = everyWay { onlyEverNullBody() }

private suspend fun onlyEverNullBody(): Any? {
    val nothing = null
    later(1)
    return nothing
}

// case: compiler/locals/changes-its-class
// tests: MACHINE-3
// steps: later 1; note 7; later 2; returns "text"
fun changesItsClass() = everyWay { changesItsClassBody() }

private suspend fun changesItsClassBody(): Any {
    var x: Any = 7
    later(1)
    note(x)
    x = "text"
    later(2)
    return x
}

private open class Shape(val sides: Int)

private class Square : Shape(4)

private class Triangle : Shape(3)

// case: compiler/locals/merged-from-two-subclasses
// tests: MACHINE-3 inheritance
// steps: note true; later 1; returns 4
fun mergedFromTwoSubclasses() = everyWay { mergedFromTwoSubclassesBody() }

private suspend fun mergedFromTwoSubclassesBody(): Int {
    val shape = if (note(true)) Square() else Triangle()
    later(1)
    return shape.sides
}

// case: compiler/locals/of-type-unit
// tests: MACHINE-3
// steps: later 1; returns unit
fun ofTypeUnit() = everyWay { ofTypeUnitBody() }

private suspend fun ofTypeUnitBody(): Any {
    val nothingMuch = Unit
    later(1)
    return nothingMuch
}

// case: compiler/locals/read-only-by-finally
// tests: MACHINE-3
// steps: note 7; later 1; note 7; returns 1
// failing at 1: note 7; throws boom
fun readOnlyByFinally() = everyWay { readOnlyByFinallyBody() }

private suspend fun readOnlyByFinallyBody(): Int {
    val kept = note(7)
    return try {
        later(1)
    } finally {
        note(kept)
    }
}

// case: compiler/locals/lateinit
// tests: MACHINE-3 lateinit
// steps: later 1; later 2; returns "text"
fun lateinitCase() = everyWay { lateinitBody() }

private suspend fun lateinitBody(): String {
    lateinit var text: String
    later(1)
    text = "text"
    later(2)
    return text
}

// case: compiler/locals/arrays-keep-their-types
// tests: MACHINE-3 arrays
// steps: later 0; returns "1 2 a"
fun arraysKeepTheirTypes() = everyWay { arraysKeepTheirTypesBody() }

private suspend fun arraysKeepTheirTypesBody(): String {
    val ints = intArrayOf(1)
    val nested = arrayOf(longArrayOf(2L))
    val texts = arrayOf("a")
    later(0)
    return "${ints[0]} ${nested[0][0]} ${texts[0]}"
}

// case: compiler/locals/narrow-ones-stored-in-arrays
// tests: MACHINE-3 arrays narrow-primitives
// steps: later 0; returns "-1 true x"
fun narrowOnesStoredInArrays() = everyWay { narrowOnesStoredInArraysBody() }

private suspend fun narrowOnesStoredInArraysBody(): String {
    val byte: Byte = -1
    val flag = true
    val letter: Char = 'x'
    later(0)
    return "${byteArrayOf(byte)[0]} ${booleanArrayOf(flag)[0]} ${charArrayOf(letter)[0]}"
}

// case: compiler/locals/negative-zero-and-not-a-number
// tests: MACHINE-3 floating-point
// steps: later 0; returns "true true"
fun negativeZeroAndNotANumber() = everyWay { negativeZeroAndNotANumberBody() }

private suspend fun negativeZeroAndNotANumberBody(): String {
    val zero = -0.0
    val undefined = Double.NaN
    later(0)
    return "${1 / zero < 0} ${undefined.isNaN()}"
}

private suspend fun describeAll(a: Int, b: Long, c: String, d: Boolean): String {
    later(0)
    return "$a $b $c $d"
}

// case: compiler/locals/parameters
// tests: MACHINE-3
// steps: later 0; returns "1 5000000000 c true"
fun parameters() = everyWay { describeAll(1, 5000000000L, "c", true) }

private suspend fun <T> keep(value: T): T {
    later(0)
    return value
}

// case: compiler/locals/parameter-of-a-generic-type
// tests: MACHINE-3
// steps: later 0; later 0; returns "1 null"
fun parameterOfAGenericType() = everyWay {
    val number = keep(1)
    val absent = keep<String?>(null)
    "$number $absent"
}

// case: compiler/locals/named-like-the-fields-of-a-frame
// tests: MACHINE-3
// steps: later 0; returns "1 2 3 4 5"
fun namedLikeTheFieldsOfAFrame() = everyWay { namedLikeTheFieldsOfAFrameBody() }

private suspend fun namedLikeTheFieldsOfAFrameBody(): String {
    var label = 1
    var result = 2
    var state = 3
    var completion = 4
    var exception = 5
    later(0)
    return "$label $result $state $completion $exception"
}

// case: compiler/locals/slot-of-an-inlined-lambda-is-reused-in-finally
// tests: MACHINE-3 floating-point inline
// steps: note 1.5; later 1; note 3; returns "done"
// failing at 1: later 2; note 3; throws boom
fun slotOfAnInlinedLambdaIsReusedInFinally() = everyWay { slotOfAnInlinedLambdaIsReusedInFinallyBody() }

private suspend fun slotOfAnInlinedLambdaIsReusedInFinallyBody(): String {
    1.5f.also { note(it) }
    try {
        later(1)
    } catch (e: Throwable) {
        later(2)
        throw e
    } finally {
        3.also { note(it) }
    }
    return "done"
}
