// needs: core
@file:Suppress("OPTIONAL_DECLARATION_USAGE_IN_NON_COMMON_SOURCE")

package kcts.cases.compiler.value_over_any

import kcts.*
import kotlin.jvm.JvmInline

@JvmInline
private value class Wrapped(val content: Any)

private suspend fun make(): Wrapped {
    later(0)
    return Wrapped(7)
}

// case: compiler/value-over-any/returned
// tests: COMPILER-14 value-classes
// steps: later 0; returns 7
fun returnedCase() = everyWay { returnedBody() }

private suspend fun returnedBody(): Any? = make().content

// case: compiler/value-over-any/returned-as-any
// tests: COMPILER-14 value-classes
// steps: later 0; returns Wrapped(content=7)
fun returnedAsAny() = everyWay { make() }

// case: compiler/value-over-any/through-a-generic-function
// tests: COMPILER-14 value-classes
// steps: later Wrapped(content=7); returns 7
fun throughAGenericFunction() = everyWay { throughAGenericFunctionBody() }

private suspend fun throughAGenericFunctionBody(): Any? = later(Wrapped(7)).content

private suspend fun forward(): Wrapped = later(Wrapped(7))

// case: compiler/value-over-any/tail-call-of-a-generic-function
// tests: COMPILER-14 value-classes
// steps: later Wrapped(content=7); returns 7
fun tailCallOfAGenericFunction() = everyWay { tailCallOfAGenericFunctionBody() }

private suspend fun tailCallOfAGenericFunctionBody(): Any? = forward().content

private suspend fun widened(): Any = make()

// case: compiler/value-over-any/tail-call-of-type-any
// tests: COMPILER-14 value-classes
// steps: later 0; returns Wrapped(content=7)
fun tailCallOfTypeAny() = everyWay { tailCallOfTypeAnyBody() }

private suspend fun tailCallOfTypeAnyBody(): Any? = widened()

private suspend fun makeIf(present: Boolean): Wrapped? = if (present) make() else later(null)

// case: compiler/value-over-any/nullable
// tests: COMPILER-14 value-classes
// steps: later 0; later null; returns "Wrapped(content=7) null"
fun nullable() = everyWay { nullableBody() }

private suspend fun nullableBody(): String {
    val present = makeIf(true)
    val absent = makeIf(false)
    return "$present $absent"
}

// case: compiler/value-over-any/returned-by-a-lambda
// tests: COMPILER-14 value-classes
// steps: later 0; returns 7
fun returnedByALambda() = everyWay { returnedByALambdaBody() }

private suspend fun returnedByALambdaBody(): Any? {
    val action: suspend () -> Wrapped = { make() }
    return action().content
}

// case: compiler/value-over-any/parameter-of-a-lambda
// tests: COMPILER-14 value-classes
// steps: later 0; returns 7
fun parameterOfALambda() = everyWay { parameterOfALambdaBody() }

private suspend fun parameterOfALambdaBody(): Any? {
    val action: suspend (Wrapped) -> Any? = { later(0); it.content }
    return action(Wrapped(7))
}

// case: compiler/value-over-any/one-of-three-parameters-of-a-lambda
// tests: COMPILER-14 value-classes
// steps: later 0; returns 7
fun oneOfThreeParametersOfALambda() = everyWay { oneOfThreeParametersOfALambdaBody() }

private suspend fun oneOfThreeParametersOfALambdaBody(): Any? {
    val action: suspend (Int, Wrapped, Int) -> Any? = { _, middle, _ -> later(0); middle.content }
    return action(1, Wrapped(7), 3)
}

// case: compiler/value-over-any/returned-by-a-reference
// tests: COMPILER-14 references value-classes
// steps: later 0; returns 7
fun returnedByAReference() = everyWay { returnedByAReferenceBody() }

private suspend fun returnedByAReferenceBody(): Any? {
    val action: suspend () -> Wrapped = ::make
    return action().content
}

private interface Source<T> {
    suspend fun read(): T
}

private class Maker : Source<Wrapped> {
    override suspend fun read(): Wrapped = make()
}

// case: compiler/value-over-any/generic-override
// tests: COMPILER-14 inheritance value-classes
// steps: later 0; later 0; note 7; returns 7
fun genericOverride() = everyWay { genericOverrideBody() }

private suspend fun genericOverrideBody(): Any? {
    val source: Source<Wrapped> = Maker()
    val general = source.read()
    note(Maker().read().content)
    return general.content
}

private interface Sink<T> {
    suspend fun accept(value: T): Any?
}

private class Opener : Sink<Wrapped> {
    override suspend fun accept(value: Wrapped): Any? {
        later(0)
        return value.content
    }
}

// case: compiler/value-over-any/parameter-of-a-generic-override
// tests: COMPILER-14 inheritance value-classes
// steps: later 0; returns 7
fun parameterOfAGenericOverride() = everyWay { parameterOfAGenericOverrideBody() }

private suspend fun parameterOfAGenericOverrideBody(): Any? {
    val sink: Sink<Wrapped> = Opener()
    return sink.accept(Wrapped(7))
}

private interface Vague {
    suspend fun read(): Any
}

private class Precise : Vague {
    override suspend fun read(): Wrapped = make()
}

// case: compiler/value-over-any/narrower-override
// tests: COMPILER-14 inheritance value-classes
// steps: later 0; returns Wrapped(content=7)
fun narrowerOverride() = everyWay { narrowerOverrideBody() }

private suspend fun narrowerOverrideBody(): Any? {
    val vague: Vague = Precise()
    return vague.read()
}

private interface Store {
    suspend fun load(): Wrapped = make()
}

private class Plain : Store

private class Front(store: Store) : Store by store

// case: compiler/value-over-any/delegated-interface-default
// tests: COMPILER-14 delegation inheritance value-classes
// steps: later 0; returns 7
fun delegatedInterfaceDefault() = everyWay { delegatedInterfaceDefaultBody() }

private suspend fun delegatedInterfaceDefaultBody(): Any? = Front(Plain()).load().content

private class Relay(source: Source<Wrapped>) : Source<Wrapped> by source

// case: compiler/value-over-any/delegated-generic-interface
// tests: COMPILER-14 delegation inheritance value-classes
// steps: later 0; returns 7
fun delegatedGenericInterface() = everyWay { delegatedGenericInterfaceBody() }

private suspend fun delegatedGenericInterfaceBody(): Any? = Relay(Maker()).read().content

private fun interface Factory {
    suspend fun create(): Wrapped
}

// case: compiler/value-over-any/returned-by-a-fun-interface
// tests: COMPILER-14 fun-interfaces value-classes
// steps: later 0; returns 7
fun returnedByAFunInterface() = everyWay { returnedByAFunInterfaceBody() }

private suspend fun returnedByAFunInterfaceBody(): Any? = Factory { make() }.create().content

private suspend inline fun <T> afterPause(action: () -> T): T {
    later(1)
    return action()
}

private suspend fun leaveWith(): Wrapped {
    afterPause { return make() }
}

// case: compiler/value-over-any/returned-from-an-inlined-lambda
// tests: COMPILER-14 inline value-classes
// steps: later 1; later 0; returns 7
fun returnedFromAnInlinedLambda() = everyWay { returnedFromAnInlinedLambdaBody() }

private suspend fun returnedFromAnInlinedLambdaBody(): Any? = leaveWith().content
