// needs: core
package kcts.cases.compiler.unit

import kcts.*

private suspend fun discard() {
    later(1)
}

private suspend fun <T> valueOf(action: suspend () -> T): String = shown(action())

// case: compiler/unit/function-ends-in-a-call-with-a-value
// tests: COMPILER-16
// steps: later 1; note unit; returns "done"
fun functionEndsInACallWithAValue() = everyWay {
    note(discard())
    "done"
}

// case: compiler/unit/seen-through-a-reference
// tests: COMPILER-16 references
// steps: later 1; returns "unit"
fun seenThroughAReference() = everyWay { valueOf(::discard) }

// case: compiler/unit/seen-through-a-lambda
// tests: COMPILER-16
// steps: later 1; returns "unit"
fun seenThroughALambda() = everyWay { valueOf { discard() } }

// case: compiler/unit/seen-by-the-completion
// tests: COMPILER-16 references
// steps: later 1; returns unit
fun seenByTheCompletion() = everyWay(::discard)

private suspend fun passOn(): Any = discard()

// case: compiler/unit/seen-through-a-tail-call-of-type-any
// tests: COMPILER-16
// steps: later 1; returns "unit"
fun seenThroughATailCallOfTypeAny() = everyWay { shown(passOn()) }

private interface Task<T> {
    suspend fun perform(): T
}

private class Chore : Task<Unit> {
    override suspend fun perform() {
        later(1)
    }
}

private suspend fun <T> outcomeOf(task: Task<T>): String = shown(task.perform())

// case: compiler/unit/seen-through-a-generic-interface
// tests: COMPILER-16 inheritance
// steps: later 1; returns "unit"
fun seenThroughAGenericInterface() = everyWay { outcomeOf(Chore()) }

private suspend fun discardEither(first: Boolean) {
    if (first) later(1) else later("b")
}

// case: compiler/unit/each-branch-ends-in-a-call
// tests: COMPILER-16
// steps: later 1; later "b"; returns "unit unit"
fun eachBranchEndsInACall() = everyWay {
    val first = shown(discardEither(true))
    val second = shown(discardEither(false))
    "$first $second"
}

// case: compiler/unit/lambda-is-coerced
// tests: COMPILER-16
// steps: later 1; returns "unit"
fun lambdaIsCoerced() = everyWay {
    val action: suspend () -> Unit = { later(1) }
    valueOf(action)
}

private suspend fun number(): Int = later(1)

private suspend fun valueOfUnit(action: suspend () -> Unit): String = valueOf(action)

// case: compiler/unit/reference-is-coerced
// tests: COMPILER-16 references
// steps: later 1; returns "unit"
fun referenceIsCoerced() = everyWay { valueOfUnit(::number) }

private fun interface Errand {
    suspend fun perform()
}

// case: compiler/unit/fun-interface-is-coerced
// tests: COMPILER-16 fun-interfaces
// steps: later 1; returns "unit"
fun funInterfaceIsCoerced() = everyWay {
    val errand = Errand { later(1) }
    shown(errand.perform())
}

private suspend inline fun discardInline() {
    later(1)
}

// case: compiler/unit/inline-function
// tests: COMPILER-16 inline
// steps: later 1; returns "unit"
fun inlineFunction() = everyWay { shown(discardInline()) }

private class Worker {
    suspend fun work() {
        later(1)
    }
}

// case: compiler/unit/safe-call-gives-unit-or-null
// tests: COMPILER-16
// steps: later 1; returns "unit null"
fun safeCallGivesUnitOrNull() = everyWay {
    val present: Worker? = Worker()
    val absent: Worker? = null
    val first = shown(present?.work())
    val second = shown(absent?.work())
    "$first $second"
}

private suspend fun discardNull() {
    later(null)
}

// case: compiler/unit/discarded-null-does-not-trigger-elvis
// tests: COMPILER-16
// steps: later null; returns unit
fun discardedNullDoesNotTriggerElvis() = everyWay {
    val outcome: Unit? = discardNull()
    outcome ?: "null"
}

private suspend fun maybeUnit(): Unit? = later(null)

// case: compiler/unit/nullable-unit-can-be-null
// tests: COMPILER-13
// steps: later null; returns "null"
fun nullableUnitCanBeNull() = everyWay { shown(maybeUnit()) }

private suspend fun leaveEarly(early: Boolean) {
    later(1)
    if (early) return
    later(2)
}

// case: compiler/unit/bare-return-after-a-call
// tests: COMPILER-16
// steps: later 1; returns "unit"
fun bareReturnAfterACall() = everyWay { shown(leaveEarly(true)) }

// case: compiler/unit/lambda-ends-in-an-assignment
// tests: COMPILER-16
// steps: later 1; returns "unit 1"
fun lambdaEndsInAnAssignment() = everyWay {
    var x = 0
    val text = valueOf { x = later(1) }
    "$text $x"
}
