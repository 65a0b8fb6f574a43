// needs: core
@file:Suppress("OPTIONAL_DECLARATION_USAGE_IN_NON_COMMON_SOURCE")

package kcts.cases.compiler.value_over_null

import kcts.*
import kotlin.jvm.JvmInline

@JvmInline
private value class Remark(val text: String?)

private suspend fun make(): Remark {
    later(0)
    return Remark(null)
}

// case: compiler/value-over-null/returned
// tests: COMPILER-14 value-classes
// steps: later 0; returns null
fun returnedCase() = everyWay { returnedBody() }

private suspend fun returnedBody(): Any? = make().text

// case: compiler/value-over-null/returned-as-any
// tests: COMPILER-14 value-classes
// steps: later 0; returns Remark(text=null)
fun returnedAsAny() = everyWay { make() }

// case: compiler/value-over-null/through-a-generic-function
// tests: COMPILER-14 value-classes
// steps: later Remark(text=null); returns null
fun throughAGenericFunction() = everyWay { throughAGenericFunctionBody() }

private suspend fun throughAGenericFunctionBody(): Any? = later(Remark(null)).text

private suspend fun forward(): Remark = later(Remark(null))

// case: compiler/value-over-null/tail-call-of-a-generic-function
// tests: COMPILER-14 value-classes
// steps: later Remark(text=null); returns null
fun tailCallOfAGenericFunction() = everyWay { tailCallOfAGenericFunctionBody() }

private suspend fun tailCallOfAGenericFunctionBody(): Any? = forward().text

private suspend fun widened(): Any = make()

// case: compiler/value-over-null/tail-call-of-type-any
// tests: COMPILER-14 value-classes
// steps: later 0; returns Remark(text=null)
fun tailCallOfTypeAny() = everyWay { tailCallOfTypeAnyBody() }

private suspend fun tailCallOfTypeAnyBody(): Any? = widened()

private suspend fun makeIf(present: Boolean): Remark? = if (present) make() else later(null)

// case: compiler/value-over-null/nullable
// tests: COMPILER-14 value-classes
// steps: later 0; later null; returns "Remark(text=null) null"
fun nullable() = everyWay { nullableBody() }

private suspend fun nullableBody(): String {
    val present = makeIf(true)
    val absent = makeIf(false)
    return "$present $absent"
}

// case: compiler/value-over-null/local-and-pending-operand
// tests: COMPILER-14 value-classes
// steps: later 0; later Remark(text=null); returns true
fun localAndPendingOperand() = everyWay { localAndPendingOperandBody() }

private suspend fun localAndPendingOperandBody(): Boolean {
    val kept = Remark(null)
    later(0)
    return kept == later(Remark(null))
}

// case: compiler/value-over-null/returned-by-a-lambda
// tests: COMPILER-14 value-classes
// steps: later 0; returns null
fun returnedByALambda() = everyWay { returnedByALambdaBody() }

private suspend fun returnedByALambdaBody(): Any? {
    val action: suspend () -> Remark = { make() }
    return action().text
}

// case: compiler/value-over-null/parameter-of-a-lambda
// tests: COMPILER-14 value-classes
// steps: later 0; returns null
fun parameterOfALambda() = everyWay { parameterOfALambdaBody() }

private suspend fun parameterOfALambdaBody(): Any? {
    val action: suspend (Remark) -> Any? = { later(0); it.text }
    return action(Remark(null))
}

// case: compiler/value-over-null/returned-by-a-reference
// tests: COMPILER-14 references value-classes
// steps: later 0; returns null
fun returnedByAReference() = everyWay { returnedByAReferenceBody() }

private suspend fun returnedByAReferenceBody(): Any? {
    val action: suspend () -> Remark = ::make
    return action().text
}

private interface Source<T> {
    suspend fun read(): T
}

private class Maker : Source<Remark> {
    override suspend fun read(): Remark = make()
}

// case: compiler/value-over-null/generic-override
// tests: COMPILER-14 inheritance value-classes
// steps: later 0; later 0; note null; returns null
fun genericOverride() = everyWay { genericOverrideBody() }

private suspend fun genericOverrideBody(): Any? {
    val source: Source<Remark> = Maker()
    val general = source.read()
    note(Maker().read().text)
    return general.text
}

private interface Sink<T> {
    suspend fun accept(value: T): Any?
}

private class Opener : Sink<Remark> {
    override suspend fun accept(value: Remark): Any? {
        later(0)
        return value.text
    }
}

// case: compiler/value-over-null/parameter-of-a-generic-override
// tests: COMPILER-14 inheritance value-classes
// steps: later 0; returns null
fun parameterOfAGenericOverride() = everyWay { parameterOfAGenericOverrideBody() }

private suspend fun parameterOfAGenericOverrideBody(): Any? {
    val sink: Sink<Remark> = Opener()
    return sink.accept(Remark(null))
}

private interface Vague {
    suspend fun read(): Any
}

private class Precise : Vague {
    override suspend fun read(): Remark = make()
}

// case: compiler/value-over-null/narrower-override
// tests: COMPILER-14 inheritance value-classes
// steps: later 0; returns Remark(text=null)
fun narrowerOverride() = everyWay { narrowerOverrideBody() }

private suspend fun narrowerOverrideBody(): Any? {
    val vague: Vague = Precise()
    return vague.read()
}

private interface Store {
    suspend fun load(): Remark = make()
}

private class Plain : Store

private class Front(store: Store) : Store by store

// case: compiler/value-over-null/delegated-interface-default
// tests: COMPILER-14 delegation inheritance value-classes
// steps: later 0; returns null
fun delegatedInterfaceDefault() = everyWay { delegatedInterfaceDefaultBody() }

private suspend fun delegatedInterfaceDefaultBody(): Any? = Front(Plain()).load().text

private fun interface Factory {
    suspend fun create(): Remark
}

// case: compiler/value-over-null/returned-by-a-fun-interface
// tests: COMPILER-14 fun-interfaces value-classes
// steps: later 0; returns null
fun returnedByAFunInterface() = everyWay { returnedByAFunInterfaceBody() }

private suspend fun returnedByAFunInterfaceBody(): Any? = Factory { make() }.create().text
