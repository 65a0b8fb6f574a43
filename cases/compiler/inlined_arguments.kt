// needs: core
package kcts.cases.compiler.inlined_arguments

import kcts.*

private inline fun twice(action: (Int) -> Int): Int = action(1) * 10 + action(2)

// case: compiler/inlined-arguments/anonymous-function
// tests: COMPILER-27 anonymous-functions inline
// steps: later 1; later 2; returns 175
fun anonymousFunction() = everyWay { anonymousFunctionBody() }

private suspend fun anonymousFunctionBody(): Int = 100 + twice(fun(n: Int): Int {
    if (later(n) == 1) return 7
    return 5
})

private suspend inline fun suspendTwice(action: suspend (Int) -> Int): Int = action(1) * 10 + action(2)

private class Adder(val base: Int) {
    suspend fun add(n: Int): Int = later(n) + base
}

// case: compiler/inlined-arguments/bound-reference
// tests: COMPILER-28 inline references
// steps: later 3; later 1; later 2; returns 45
fun boundReference() = everyWay { boundReferenceBody() }

private suspend fun boundReferenceBody(): Int = suspendTwice(Adder(later(3))::add)

private suspend fun scaled(n: Int, factor: Int = note(3)): Int = later(n) * factor

// case: compiler/inlined-arguments/reference-that-fills-in-a-default
// tests: COMPILER-28 default-arguments inline references
// steps: note 3; later 1; note 3; later 2; returns 36
fun referenceThatFillsInADefault() = everyWay { suspendTwice(::scaled) }

private inline fun deferred(crossinline action: suspend (Int) -> Int): suspend () -> Int =
    suspend { action(1) * 10 + action(2) }

// case: compiler/inlined-arguments/reference-as-a-crossinline
// tests: COMPILER-28 inline references
// steps: later 1; later 2; returns 45
fun referenceAsACrossinline() = everyWay { deferred(Adder(3)::add)() }

// case: compiler/inlined-arguments/value-as-a-crossinline
// tests: COMPILER-28 inline
// steps: later 1; later 2; returns 12
fun valueAsACrossinline() = everyWay { valueAsACrossinlineBody { later(it) } }

private suspend fun valueAsACrossinlineBody(action: suspend (Int) -> Int): Int = deferred(action)()

private inline fun between(left: Int, action: () -> Int, right: Int): String = "$left${action()}$right"

// case: compiler/inlined-arguments/named-and-reordered
// tests: COMPILER-1 inline named-arguments
// steps: later 3; later 1; later 2; returns "123"
fun namedAndReordered() = everyWay { namedAndReorderedBody() }

private suspend fun namedAndReorderedBody(): String = between(action = { later(2) }, right = later(3), left = later(1))
