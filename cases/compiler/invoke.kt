// needs: core
package kcts.cases.compiler.invoke

import kcts.*

// case: compiler/invoke/on-a-value
// tests: COMPILER-33
// steps: later 1; later 2; returns 12
fun onAValue() = everyWay { onAValueBody { later(it) } }

private suspend fun onAValueBody(action: suspend (Int) -> Int): Int = action.invoke(1) * 10 + action.invoke(2)

private class Slot(var action: (suspend (Int) -> Int)?)

// case: compiler/invoke/by-a-safe-call
// tests: COMPILER-33
// steps: later 1; later 2; returns "2 null"
fun byASafeCall() = everyWay {
    val present = byASafeCallBody(Slot { later(it + 1) })
    val absent = byASafeCallBody(Slot(null))
    "$present $absent"
}

private suspend fun byASafeCallBody(slot: Slot): Int? = slot.action?.invoke(later(1))

// case: compiler/invoke/after-a-null-check
// tests: COMPILER-33
// steps: later 1; later 2; returns 12
fun afterANullCheck() = everyWay { afterANullCheckBody(Slot { later(it + 1) }) }

private suspend fun emptying(slot: Slot): Int {
    slot.action = null
    return later(1)
}

private suspend fun afterANullCheckBody(slot: Slot): Int = slot.action!!(emptying(slot)) + 10

// case: compiler/invoke/on-a-conditional-that-suspends
// tests: COMPILER-33
// steps: later false; later 1; later 21; returns 21
fun onAConditionalThatSuspends() = everyWay {
    val first: suspend (Int) -> Int = { later(it + 10) }
    val second: suspend (Int) -> Int = { later(it + 20) }
    (if (later(false)) first else second)(later(1))
}

// case: compiler/invoke/with-the-receiver-in-each-place
// tests: COMPILER-33 extensions
// steps: later "a1"; later "b2"; later "c3"; later "d4"; returns "a1b2c3d4"
fun withTheReceiverInEachPlace() = everyWay { "d".withTheReceiverInEachPlaceBody { later(this + it) } }

private suspend fun String.withTheReceiverInEachPlaceBody(action: suspend String.(Int) -> String): String =
    action("a", 1) + action.invoke("b", 2) + "c".(action)(3) + action(4)

private suspend fun increment(n: Int): Int = later(n) + 1

// case: compiler/invoke/on-a-reference-where-it-is-written
// tests: COMPILER-33 references
// steps: later 1; later 2; returns 23
fun onAReferenceWhereItIsWritten() = everyWay { onAReferenceWhereItIsWrittenBody() }

private suspend fun onAReferenceWhereItIsWrittenBody(): Int = (::increment)(1) * 10 + ::increment.invoke(2)

// case: compiler/invoke/as-a-reference
// tests: COMPILER-33 references
// steps: later 1; returns 12
fun asAReference() = everyWay { asAReferenceBody { later(it) + 1 } }

private suspend fun asAReferenceBody(action: suspend (Int) -> Int): Int {
    val reference: suspend (Int) -> Int = action::invoke
    return reference(1) + 10
}

private class Session(val id: Int) {
    companion object {
        suspend operator fun invoke(name: String): Session = Session(later(name).length)
    }
}

// case: compiler/invoke/of-a-companion-looks-like-a-constructor
// tests: COMPILER-33 local-classes objects operators
// steps: later "ab"; later "abc"; returns 23
fun ofACompanionLooksLikeAConstructor() = everyWay { Session("ab").id * 10 + Session.invoke("abc").id }

private inline fun plainTwice(action: (Int) -> Int): Int = action.invoke(1) * 10 + (action)(2)

// case: compiler/invoke/on-an-inlined-plain-lambda
// tests: COMPILER-33 inline
// steps: later 1; later 2; returns 12
fun onAnInlinedPlainLambda() = everyWay { onAnInlinedPlainLambdaBody() }

private suspend fun onAnInlinedPlainLambdaBody(): Int = plainTwice { later(it) }

private suspend inline fun suspendTwice(action: suspend (Int) -> Int): Int = action.invoke(1) * 10 + (action)(2)

// case: compiler/invoke/on-an-inlined-suspend-lambda
// tests: COMPILER-33 inline
// steps: later 1; later 2; returns 12
fun onAnInlinedSuspendLambda() = everyWay { onAnInlinedSuspendLambdaBody() }

private suspend fun onAnInlinedSuspendLambdaBody(): Int = suspendTwice { later(it) }

// case: compiler/invoke/on-a-value-in-place-of-an-inlined-lambda
// tests: COMPILER-33 inline
// steps: later 1; later 2; returns 12
fun onAValueInPlaceOfAnInlinedLambda() = everyWay { onAValueInPlaceOfAnInlinedLambdaBody { later(it) } }

private suspend fun onAValueInPlaceOfAnInlinedLambdaBody(action: suspend (Int) -> Int): Int = suspendTwice(action)

private inline fun task(crossinline action: suspend () -> Unit): suspend () -> Unit = { action.invoke() }

// case: compiler/invoke/on-a-crossinline-in-a-lambda
// tests: COMPILER-33 inline
// steps: later 1; note 2; returns unit
fun onACrossinlineInALambda() = everyWay(
    task {
        later(1)
        note(2)
    }
)

private interface Job {
    suspend fun perform(): Int
}

private inline fun jobOf(crossinline action: suspend (Int) -> Int): Job = object : Job {
    override suspend fun perform(): Int = action.invoke(1) * 10 + action.invoke(2)
}

// case: compiler/invoke/on-a-crossinline-in-an-object
// tests: COMPILER-33 inheritance inline local-classes
// steps: later 1; later 2; returns 12
fun onACrossinlineInAnObject() = everyWay { jobOf { later(it) }.perform() }

private inline fun byInvoke(crossinline action: suspend String.() -> String): suspend String.() -> String =
    { action.invoke(this) + "!" }

// case: compiler/invoke/on-a-crossinline-with-a-receiver
// tests: COMPILER-33 extensions inline
// steps: later "a"; returns "a!"
fun onACrossinlineWithAReceiver() = everyWay { byInvoke { later(this) }("a") }

private inline fun inEachPlace(crossinline action: suspend String.() -> String): suspend String.() -> String =
    { "a".action() + action("b") + action() }

// case: compiler/invoke/crossinline-with-the-receiver-in-each-place
// tests: COMPILER-33 extensions inline
// steps: later "a"; later "b"; later "c"; returns "abc"
fun crossinlineWithTheReceiverInEachPlace() = everyWay { inEachPlace { later(this) }("c") }

private inline fun jobIfPresent(noinline action: (suspend () -> Int)?): Job = object : Job {
    override suspend fun perform(): Int = action?.invoke() ?: later(2)
}

// case: compiler/invoke/on-a-nullable-noinline-in-an-object
// tests: COMPILER-33 inheritance inline local-classes
// steps: later 1; later 2; returns 12
fun onANullableNoinlineInAnObject() = everyWay {
    jobIfPresent { later(1) }.perform() * 10 + jobIfPresent(null).perform()
}

private inline fun mixed(noinline first: suspend () -> Int, crossinline second: suspend () -> Int): suspend () -> Int =
    { first.invoke() * 10 + (second)() }

// case: compiler/invoke/on-a-noinline-beside-a-crossinline
// tests: COMPILER-33 inline
// steps: later 1; later 2; returns 12
fun onANoinlineBesideACrossinline() = everyWay { mixed({ later(1) }, { later(2) }).invoke() }
