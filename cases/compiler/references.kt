// needs: core
package kcts.cases.compiler.references

import kcts.*

private suspend fun increment(n: Int): Int = later(n) + 1

private suspend fun twice(action: suspend (Int) -> Int): Int = action(action(1))

private class Adder(val base: Int) {
    suspend fun add(n: Int): Int = later(n) + base
}

// case: compiler/references/top-level
// tests: COMPILER-21 references
// steps: later 1; later 2; returns 3
fun topLevel() = everyWay { twice(::increment) }

// case: compiler/references/called-directly
// tests: COMPILER-21 references
// steps: later 1; returns 12
fun calledDirectly() = everyWay { calledDirectlyBody() }

private suspend fun calledDirectlyBody(): Int {
    val reference = ::increment
    return reference(1) + 10
}

// case: compiler/references/bound
// tests: COMPILER-21 references
// steps: later 1; later 11; returns 21
fun bound() = everyWay { twice(Adder(10)::add) }

// case: compiler/references/bound-receiver-is-evaluated-once
// tests: COMPILER-21 references
// steps: later 10; later 1; later 11; returns 21
fun boundReceiverIsEvaluatedOnce() = everyWay { boundReceiverIsEvaluatedOnceBody() }

private suspend fun boundReceiverIsEvaluatedOnceBody(): Int = twice(Adder(later(10))::add)

// case: compiler/references/unbound
// tests: COMPILER-21 references
// steps: later 1; returns 11
fun unbound() = everyWay { unboundBody() }

private suspend fun unboundBody(): Int {
    val add: suspend (Adder, Int) -> Int = Adder::add
    return add(Adder(10), 1)
}

private suspend fun Long.lowered(n: Int): Int = (this - 5000000000L).toInt() + later(n)

// case: compiler/references/bound-extension
// tests: COMPILER-21 extensions references
// steps: later 1; later 3; returns 5
fun boundExtension() = everyWay { twice(5000000002L::lowered) }

// case: compiler/references/local
// tests: COMPILER-21 local-functions references
// steps: later 1; later 11; returns 21
fun local() = everyWay { localBody() }

private suspend fun localBody(): Int {
    val base = 10
    suspend fun add(n: Int): Int = later(n) + base
    return twice(::add)
}

private suspend fun scaled(n: Int, factor: Int = note(3)): Int = later(n) * factor

// case: compiler/references/fills-in-a-default
// tests: COMPILER-21 default-arguments references
// steps: note 3; later 1; note 3; later 3; returns 9
fun fillsInADefault() = everyWay { twice(::scaled) }

private suspend fun first(vararg all: Int): Int = later(all[0]) + all.size

// case: compiler/references/fills-a-vararg
// tests: COMPILER-21 references varargs
// steps: later 1; later 2; returns 3
fun fillsAVararg() = everyWay { twice(::first) }

// case: compiler/references/generic
// tests: COMPILER-21 references
// steps: later 1; later 1; returns 1
fun generic() = everyWay { twice(::later) }

private interface Stepper {
    suspend fun advance(n: Int): Int
}

private class Strider : Stepper {
    override suspend fun advance(n: Int): Int = later(n) + 5
}

// case: compiler/references/virtual
// tests: COMPILER-21 inheritance references
// steps: later 1; later 6; returns 11
fun virtual() = everyWay { virtualBody() }

private suspend fun virtualBody(): Int {
    val stepper: Stepper = Strider()
    return twice(stepper::advance)
}

private suspend inline fun incrementInline(n: Int): Int = later(n) + later(1)

// case: compiler/references/to-an-inline-function
// tests: COMPILER-21 inline references
// steps: later 1; later 1; later 2; later 1; returns 3
fun toAnInlineFunction() = everyWay { twice(::incrementInline) }
