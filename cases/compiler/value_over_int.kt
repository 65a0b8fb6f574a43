// needs: core
@file:Suppress("OPTIONAL_DECLARATION_USAGE_IN_NON_COMMON_SOURCE")

package kcts.cases.compiler.value_over_int

import kcts.*
import kotlin.jvm.JvmInline

@JvmInline
private value class Id(val n: Int)

private suspend fun make(): Id {
    later(0)
    return Id(7)
}

// case: compiler/value-over-int/returned
// tests: COMPILER-14 value-classes
// steps: later 0; returns 7
fun returnedCase() = everyWay { returnedBody() }

private suspend fun returnedBody(): Any? = make().n

// case: compiler/value-over-int/returned-as-any
// tests: COMPILER-14 value-classes
// steps: later 0; returns Id(n=7)
fun returnedAsAny() = everyWay { make() }

// case: compiler/value-over-int/through-a-generic-function
// tests: COMPILER-14 value-classes
// steps: later Id(n=7); returns 7
fun throughAGenericFunction() = everyWay { throughAGenericFunctionBody() }

private suspend fun throughAGenericFunctionBody(): Any? = later(Id(7)).n

private suspend fun forward(): Id = later(Id(7))

// case: compiler/value-over-int/tail-call-of-a-generic-function
// tests: COMPILER-14 value-classes
// steps: later Id(n=7); returns 7
fun tailCallOfAGenericFunction() = everyWay { tailCallOfAGenericFunctionBody() }

private suspend fun tailCallOfAGenericFunctionBody(): Any? = forward().n

private suspend fun makeIf(present: Boolean): Id? = if (present) make() else later(null)

// case: compiler/value-over-int/nullable
// tests: COMPILER-14 value-classes
// steps: later 0; later null; returns "Id(n=7) null"
fun nullable() = everyWay { nullableBody() }

private suspend fun nullableBody(): String {
    val present = makeIf(true)
    val absent = makeIf(false)
    return "$present $absent"
}

// case: compiler/value-over-int/local-and-pending-operand
// tests: COMPILER-14 value-classes
// steps: later 0; later Id(n=7); returns true
fun localAndPendingOperand() = everyWay { localAndPendingOperandBody() }

private suspend fun localAndPendingOperandBody(): Boolean {
    val kept = Id(7)
    later(0)
    return kept == later(Id(7))
}

// case: compiler/value-over-int/returned-by-a-lambda
// tests: COMPILER-14 value-classes
// steps: later 0; returns 7
fun returnedByALambda() = everyWay { returnedByALambdaBody() }

private suspend fun returnedByALambdaBody(): Any? {
    val action: suspend () -> Id = { make() }
    return action().n
}

// case: compiler/value-over-int/parameter-of-a-lambda
// tests: COMPILER-14 value-classes
// steps: later 0; returns 7
fun parameterOfALambda() = everyWay { parameterOfALambdaBody() }

private suspend fun parameterOfALambdaBody(): Any? {
    val action: suspend (Id) -> Any? = { later(0); it.n }
    return action(Id(7))
}

// case: compiler/value-over-int/returned-by-a-reference
// tests: COMPILER-14 references value-classes
// steps: later 0; returns 7
fun returnedByAReference() = everyWay { returnedByAReferenceBody() }

private suspend fun returnedByAReferenceBody(): Any? {
    val action: suspend () -> Id = ::make
    return action().n
}

private interface Source<T> {
    suspend fun read(): T
}

private class Maker : Source<Id> {
    override suspend fun read(): Id = make()
}

// case: compiler/value-over-int/generic-override
// tests: COMPILER-14 inheritance value-classes
// steps: later 0; later 0; note 7; returns 7
fun genericOverride() = everyWay { genericOverrideBody() }

private suspend fun genericOverrideBody(): Any? {
    val source: Source<Id> = Maker()
    val general = source.read()
    note(Maker().read().n)
    return general.n
}

private interface Vague {
    suspend fun read(): Any
}

private class Precise : Vague {
    override suspend fun read(): Id = make()
}

// case: compiler/value-over-int/narrower-override
// tests: COMPILER-14 inheritance value-classes
// steps: later 0; returns Id(n=7)
fun narrowerOverride() = everyWay { narrowerOverrideBody() }

private suspend fun narrowerOverrideBody(): Any? {
    val vague: Vague = Precise()
    return vague.read()
}

private interface Store {
    suspend fun load(): Id = make()
}

private class Plain : Store

private class Front(store: Store) : Store by store

// case: compiler/value-over-int/delegated-interface-default
// tests: COMPILER-14 delegation inheritance value-classes
// steps: later 0; returns 7
fun delegatedInterfaceDefault() = everyWay { delegatedInterfaceDefaultBody() }

private suspend fun delegatedInterfaceDefaultBody(): Any? = Front(Plain()).load().n

private fun interface Factory {
    suspend fun create(): Id
}

// case: compiler/value-over-int/returned-by-a-fun-interface
// tests: COMPILER-14 fun-interfaces value-classes
// steps: later 0; returns 7
fun returnedByAFunInterface() = everyWay { returnedByAFunInterfaceBody() }

private suspend fun returnedByAFunInterfaceBody(): Any? = Factory { make() }.create().n

private suspend fun orDefault(value: Id = Id(7)): Id {
    later(0)
    return value
}

// case: compiler/value-over-int/default-argument
// tests: COMPILER-14 default-arguments value-classes
// steps: later 0; returns 7
fun defaultArgument() = everyWay { defaultArgumentBody() }

private suspend fun defaultArgumentBody(): Any? = orDefault().n
