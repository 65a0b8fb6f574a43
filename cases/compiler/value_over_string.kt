// needs: core
@file:Suppress("OPTIONAL_DECLARATION_USAGE_IN_NON_COMMON_SOURCE")

package kcts.cases.compiler.value_over_string

import kcts.*
import kotlin.jvm.JvmInline

@JvmInline
private value class Label(val text: String)

private suspend fun make(): Label {
    later(0)
    return Label("a")
}

// case: compiler/value-over-string/returned
// tests: COMPILER-14 value-classes
// steps: later 0; returns "a"
fun returnedCase() = everyWay { returnedBody() }

private suspend fun returnedBody(): Any? = make().text

// case: compiler/value-over-string/returned-as-any
// tests: COMPILER-14 value-classes
// steps: later 0; returns Label(text=a)
fun returnedAsAny() = everyWay { make() }

private suspend fun forward(): Label = later(Label("a"))

// case: compiler/value-over-string/tail-call-of-a-generic-function
// tests: COMPILER-14 value-classes
// steps: later Label(text=a); returns "a"
fun tailCallOfAGenericFunction() = everyWay { tailCallOfAGenericFunctionBody() }

private suspend fun tailCallOfAGenericFunctionBody(): Any? = forward().text

private suspend fun widened(): Any = make()

// case: compiler/value-over-string/tail-call-of-type-any
// tests: COMPILER-14 value-classes
// steps: later 0; returns Label(text=a)
fun tailCallOfTypeAny() = everyWay { tailCallOfTypeAnyBody() }

private suspend fun tailCallOfTypeAnyBody(): Any? = widened()

private suspend fun makeIf(present: Boolean): Label? = if (present) make() else later(null)

// case: compiler/value-over-string/nullable
// tests: COMPILER-14 value-classes
// steps: later 0; later null; returns "Label(text=a) null"
fun nullable() = everyWay { nullableBody() }

private suspend fun nullableBody(): String {
    val present = makeIf(true)
    val absent = makeIf(false)
    return "$present $absent"
}

// case: compiler/value-over-string/local-and-pending-operand
// tests: COMPILER-14 value-classes
// steps: later 0; later Label(text=a); returns true
fun localAndPendingOperand() = everyWay { localAndPendingOperandBody() }

private suspend fun localAndPendingOperandBody(): Boolean {
    val kept = Label("a")
    later(0)
    return kept == later(Label("a"))
}

// case: compiler/value-over-string/returned-by-a-lambda
// tests: COMPILER-14 value-classes
// steps: later 0; returns "a"
fun returnedByALambda() = everyWay { returnedByALambdaBody() }

private suspend fun returnedByALambdaBody(): Any? {
    val action: suspend () -> Label = { make() }
    return action().text
}

// case: compiler/value-over-string/parameter-of-a-lambda
// tests: COMPILER-14 value-classes
// steps: later 0; returns "a"
fun parameterOfALambda() = everyWay { parameterOfALambdaBody() }

private suspend fun parameterOfALambdaBody(): Any? {
    val action: suspend (Label) -> Any? = { later(0); it.text }
    return action(Label("a"))
}

// case: compiler/value-over-string/returned-by-a-reference
// tests: COMPILER-14 references value-classes
// steps: later 0; returns "a"
fun returnedByAReference() = everyWay { returnedByAReferenceBody() }

private suspend fun returnedByAReferenceBody(): Any? {
    val action: suspend () -> Label = ::make
    return action().text
}

private interface Source<T> {
    suspend fun read(): T
}

private class Maker : Source<Label> {
    override suspend fun read(): Label = make()
}

// case: compiler/value-over-string/generic-override
// tests: COMPILER-14 inheritance value-classes
// steps: later 0; later 0; note "a"; returns "a"
fun genericOverride() = everyWay { genericOverrideBody() }

private suspend fun genericOverrideBody(): Any? {
    val source: Source<Label> = Maker()
    val general = source.read()
    note(Maker().read().text)
    return general.text
}

private interface Sink<T> {
    suspend fun accept(value: T): Any?
}

private class Opener : Sink<Label> {
    override suspend fun accept(value: Label): Any? {
        later(0)
        return value.text
    }
}

// case: compiler/value-over-string/parameter-of-a-generic-override
// tests: COMPILER-14 inheritance value-classes
// steps: later 0; returns "a"
fun parameterOfAGenericOverride() = everyWay { parameterOfAGenericOverrideBody() }

private suspend fun parameterOfAGenericOverrideBody(): Any? {
    val sink: Sink<Label> = Opener()
    return sink.accept(Label("a"))
}

private interface Vague {
    suspend fun read(): Any
}

private class Precise : Vague {
    override suspend fun read(): Label = make()
}

// case: compiler/value-over-string/narrower-override
// tests: COMPILER-14 inheritance value-classes
// steps: later 0; returns Label(text=a)
fun narrowerOverride() = everyWay { narrowerOverrideBody() }

private suspend fun narrowerOverrideBody(): Any? {
    val vague: Vague = Precise()
    return vague.read()
}

private interface Store {
    suspend fun load(): Label = make()
}

private class Plain : Store

private class Front(store: Store) : Store by store

// case: compiler/value-over-string/delegated-interface-default
// tests: COMPILER-14 delegation inheritance value-classes
// steps: later 0; returns "a"
fun delegatedInterfaceDefault() = everyWay { delegatedInterfaceDefaultBody() }

private suspend fun delegatedInterfaceDefaultBody(): Any? = Front(Plain()).load().text

private class Relay(source: Source<Label>) : Source<Label> by source

// case: compiler/value-over-string/delegated-generic-interface
// tests: COMPILER-14 delegation inheritance value-classes
// steps: later 0; returns "a"
fun delegatedGenericInterface() = everyWay { delegatedGenericInterfaceBody() }

private suspend fun delegatedGenericInterfaceBody(): Any? = Relay(Maker()).read().text

private fun interface Factory {
    suspend fun create(): Label
}

// case: compiler/value-over-string/returned-by-a-fun-interface
// tests: COMPILER-14 fun-interfaces value-classes
// steps: later 0; returns "a"
fun returnedByAFunInterface() = everyWay { returnedByAFunInterfaceBody() }

private suspend fun returnedByAFunInterfaceBody(): Any? = Factory { make() }.create().text

private suspend fun orDefault(value: Label = Label("a")): Label {
    later(0)
    return value
}

// case: compiler/value-over-string/default-argument
// tests: COMPILER-14 default-arguments value-classes
// steps: later 0; returns "a"
fun defaultArgument() = everyWay { defaultArgumentBody() }

private suspend fun defaultArgumentBody(): Any? = orDefault().text

private suspend inline fun <T> afterPause(action: () -> T): T {
    later(1)
    return action()
}

private suspend fun leaveWith(): Label {
    afterPause { return make() }
}

// case: compiler/value-over-string/returned-from-an-inlined-lambda
// tests: COMPILER-14 inline value-classes
// steps: later 1; later 0; returns "a"
fun returnedFromAnInlinedLambda() = everyWay { returnedFromAnInlinedLambdaBody() }

private suspend fun returnedFromAnInlinedLambdaBody(): Any? = leaveWith().text

private class Vault {
    private suspend fun secret(): Label = make()

    fun opener(): suspend () -> Any? = { secret().text }
}

// case: compiler/value-over-string/private-member-called-from-a-lambda
// tests: COMPILER-14 value-classes
// steps: later 0; returns "a"
fun privateMemberCalledFromALambda() = everyWay { privateMemberCalledFromALambdaBody() }

private suspend fun privateMemberCalledFromALambdaBody(): Any? = Vault().opener()()
