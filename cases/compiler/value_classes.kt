// needs: core
@file:Suppress("OPTIONAL_DECLARATION_USAGE_IN_NON_COMMON_SOURCE")

package kcts.cases.compiler.value_classes

import kcts.*
import kotlin.jvm.JvmInline

@JvmInline
private value class Meters(val n: Long) {
    suspend fun add(more: Int): Meters = Meters(later(more) + n)
}

// case: compiler/value-classes/member-keeps-this
// tests: COMPILER-14 value-classes
// steps: later 1; returns 5000000001
fun memberKeepsThis() = everyWay { memberKeepsThisBody() }

private suspend fun memberKeepsThisBody(): Long = Meters(5000000000L).add(1).n

// case: compiler/value-classes/bound-reference-to-a-member
// tests: COMPILER-14 references value-classes
// steps: later 1; returns 5000000001
fun boundReferenceToAMember() = everyWay { boundReferenceToAMemberBody() }

private suspend fun boundReferenceToAMemberBody(): Long {
    val add: suspend (Int) -> Meters = Meters(5000000000L)::add
    return add(1).n
}

@JvmInline
private value class Label(val text: String)

// case: compiler/value-classes/constructor-argument-suspends
// tests: COMPILER-14 value-classes
// steps: later "a"; returns Label(text=a)
fun constructorArgumentSuspends() = everyWay { constructorArgumentSuspendsBody() }

private suspend fun constructorArgumentSuspendsBody(): Any? = Label(later("a"))

// case: compiler/value-classes/receiver-of-a-lambda
// tests: COMPILER-14 extensions value-classes
// steps: later "b"; returns "ab"
fun receiverOfALambda() = everyWay { receiverOfALambdaBody() }

private suspend fun receiverOfALambdaBody(): String {
    val extend: suspend Label.() -> String = { text + later("b") }
    return Label("a").extend()
}

private suspend fun label(text: String): Label = Label(later(text))

// case: compiler/value-classes/in-a-template
// tests: COMPILER-14 value-classes
// steps: later "a"; later "b"; returns "Label(text=a) Label(text=b)"
fun inATemplate() = everyWay { inATemplateBody() }

private suspend fun inATemplateBody(): String = "${label("a")} ${label("b")}"

// case: compiler/value-classes/value-of-a-try
// tests: COMPILER-14 value-classes
// steps: later "a"; returns "a"
// failing at 1: returns "failed"
fun valueOfATry() = everyWay { valueOfATryBody() }

private suspend fun valueOfATryBody(): String {
    val outcome = try { label("a") } catch (e: Throwable) { Label("failed") }
    return outcome.text
}

private suspend fun labelAfterFinally(): Label {
    try {
        return Label("a")
    } finally {
        later(0)
    }
}

// case: compiler/value-classes/waits-for-finally
// tests: COMPILER-14 value-classes
// steps: later 0; returns "a"
fun waitsForFinally() = everyWay { waitsForFinallyBody() }

private suspend fun waitsForFinallyBody(): String = labelAfterFinally().text

// case: compiler/value-classes/value-is-discarded
// tests: COMPILER-14 value-classes
// steps: later "a"; returns "done"
fun valueIsDiscarded() = everyWay { valueIsDiscardedBody() }

private suspend fun valueIsDiscardedBody(): String {
    label("a")
    return "done"
}

// case: compiler/value-classes/smart-cast
// tests: COMPILER-14 smart-casts value-classes
// steps: later Label(text=a); later "b"; returns "ba"
fun smartCast() = everyWay { smartCastBody() }

private suspend fun smartCastBody(): String {
    val x = later<Any>(Label("a"))
    return if (x is Label) later("b") + x.text else "other"
}

@JvmInline
private value class Titled(val label: Label)

private suspend fun titled(): Titled = Titled(label("a"))

// case: compiler/value-classes/over-another
// tests: COMPILER-14 value-classes
// steps: later "a"; returns Titled(label=Label(text=a))
fun overAnother() = everyWay { overAnotherBody() }

private suspend fun overAnotherBody(): Any? = titled()

@JvmInline
private value class Wrapped(val content: Any?)

private suspend fun wrapTwice(): Wrapped = Wrapped(Wrapped(later(1)))

// case: compiler/value-classes/holds-a-box-of-its-own-class
// tests: COMPILER-14 value-classes
// steps: later 1; returns Wrapped(content=1)
fun holdsABoxOfItsOwnClass() = everyWay { holdsABoxOfItsOwnClassBody() }

private suspend fun holdsABoxOfItsOwnClassBody(): Any? = wrapTwice().content

@JvmInline
private value class Tagged<T>(val content: T)

private suspend fun <T> tagged(content: T): Tagged<T> = Tagged(later(content))

// case: compiler/value-classes/generic
// tests: COMPILER-14 value-classes
// steps: later 1; returns 2
fun generic() = everyWay { genericBody() }

private suspend fun genericBody(): Int = tagged(1).content + 1

private interface Named {
    suspend fun name(): String

    suspend fun checkedName(): Result<String> = Result.success(name() + "!")
}

@JvmInline
private value class Tag(val text: String) : Named {
    override suspend fun name(): String = later("#") + text
}

// case: compiler/value-classes/implements-an-interface
// tests: COMPILER-14 inheritance result value-classes
// steps: later "#"; returns "#a"
fun implementsAnInterface() = everyWay { implementsAnInterfaceBody() }

private suspend fun implementsAnInterfaceBody(): String {
    val thing: Named = Tag("a")
    return thing.name()
}

// case: compiler/value-classes/inherits-a-default-that-returns-a-result
// tests: COMPILER-14 inheritance result value-classes
// steps: later "#"; returns "#a!"
fun inheritsADefaultThatReturnsAResult() = everyWay { inheritsADefaultThatReturnsAResultBody() }

private suspend fun inheritsADefaultThatReturnsAResultBody(): String = Tag("a").checkedName().getOrThrow()

@JvmInline
private value class Action(val body: suspend () -> Int)

// case: compiler/value-classes/over-a-suspend-lambda
// tests: COMPILER-14 value-classes
// steps: later 1; returns 2
fun overASuspendLambda() = everyWay { overASuspendLambdaBody() }

private suspend fun overASuspendLambdaBody(): Int = Action { later(1) }.body() + 1
