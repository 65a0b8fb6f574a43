// needs: core
package kcts.cases.compiler.constructors

import kcts.*

private class Point(val x: Int, val y: Int) {
    init {
        note("made")
    }

    override fun toString(): String = "$x$y"
}

private class Line(val from: Point, val to: Point)

private class Wide(val a: Long, val b: Int, val c: Long)

// case: compiler/constructors/runs-after-its-arguments
// tests: COMPILER-1
// steps: note 1; later 2; note "made"; returns "12"
fun runsAfterItsArguments() = everyWay { runsAfterItsArgumentsBody() }

private suspend fun runsAfterItsArgumentsBody(): String = Point(note(1), later(2)).toString()

// case: compiler/constructors/every-argument-suspends
// tests: COMPILER-1
// steps: later 1; later 2; note "made"; returns 12
fun everyArgumentSuspends() = everyWay { Point(later(1), later(2)) }

// case: compiler/constructors/nested
// tests: COMPILER-1
// steps: later 1; note "made"; later 4; note "made"; returns "12 34"
fun nested() = everyWay { nestedBody() }

private suspend fun nestedBody(): String {
    val line = Line(Point(later(1), 2), Point(3, later(4)))
    return "${line.from} ${line.to}"
}

// case: compiler/constructors/wide-arguments-pending
// tests: COMPILER-1
// steps: note 5000000000; later 2; later 6000000000; returns 11000000002
fun wideArgumentsPending() = everyWay { wideArgumentsPendingBody() }

private suspend fun wideArgumentsPendingBody(): Long {
    val wide = Wide(note(5000000000L), later(2), later(6000000000L))
    return wide.a + wide.b + wide.c
}

// case: compiler/constructors/argument-suspends-in-one-branch
// tests: COMPILER-1
// steps: note true; later 1; note "made"; returns "12"
fun argumentSuspendsInOneBranch() = everyWay { argumentSuspendsInOneBranchBody() }

private suspend fun argumentSuspendsInOneBranchBody(): String = Point(if (note(true)) later(1) else 0, 2).toString()

// case: compiler/constructors/object-is-not-used
// tests: COMPILER-1
// steps: later 1; note "made"; returns "done"
fun objectIsNotUsed() = everyWay { objectIsNotUsedBody() }

private suspend fun objectIsNotUsedBody(): String {
    Point(later(1), 2)
    return "done"
}

// case: compiler/constructors/argument-returns-early
// tests: COMPILER-10
// steps: note 1; later null; returns "none"
fun argumentReturnsEarly() = everyWay { argumentReturnsEarlyBody() }

private suspend fun argumentReturnsEarlyBody(): String {
    return Point(note(1), later<Int?>(null) ?: return "none").toString()
}

// case: compiler/constructors/argument-has-a-try
// tests: COMPILER-11
// steps: note 1; later 2; note "made"; returns "12"
// failing at 1: note "made"; returns "10"
fun argumentHasATry() = everyWay { argumentHasATryBody() }

private suspend fun argumentHasATryBody(): String {
    return Point(note(1), try { later(2) } catch (e: Throwable) { 0 }).toString()
}

private class Named(val text: String) {
    constructor(a: Int, b: Int) : this("$a-$b")
}

// case: compiler/constructors/secondary
// tests: COMPILER-1
// steps: later 1; note 2; returns "1-2"
fun secondary() = everyWay { secondaryBody() }

private suspend fun secondaryBody(): String = Named(later(1), note(2)).text

private class Outer(val n: Int) {
    inner class Inner(val m: Int) {
        fun sum(): Int = n + m
    }
}

// case: compiler/constructors/of-an-inner-class
// tests: COMPILER-1 inner-classes
// steps: note 10; later 2; returns 12
fun ofAnInnerClass() = everyWay { ofAnInnerClassBody() }

private suspend fun ofAnInnerClassBody(): Int = Outer(note(10)).Inner(later(2)).sum()

// case: compiler/constructors/of-a-local-class-that-captures
// tests: COMPILER-1 local-classes
// steps: later 10; later 2; returns 12
fun ofALocalClassThatCaptures() = everyWay { ofALocalClassThatCapturesBody() }

private suspend fun ofALocalClassThatCapturesBody(): Int {
    val base = later(10)
    class Local(val n: Int) {
        fun sum(): Int = base + n
    }
    return Local(later(2)).sum()
}

// case: compiler/constructors/of-an-exception-that-is-thrown
// tests: COMPILER-1
// steps: later "why"; returns "why"
fun ofAnExceptionThatIsThrown() = everyWay { ofAnExceptionThatIsThrownBody() }

private suspend fun ofAnExceptionThatIsThrownBody(): String {
    return try {
        throw IllegalStateException(later("why"))
    } catch (e: IllegalStateException) {
        "${e.message}"
    }
}

// case: compiler/constructors/array-initializer-suspends
// tests: COMPILER-26 arrays
// steps: later 0; later 1; returns 21
fun arrayInitializerSuspends() = everyWay { arrayInitializerSuspendsBody() }

private suspend fun arrayInitializerSuspendsBody(): Int {
    val all = IntArray(2) { later(it) + 1 }
    return all[1] * 10 + all[0]
}
