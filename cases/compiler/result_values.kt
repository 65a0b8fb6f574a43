// needs: core
package kcts.cases.compiler.result_values

import kcts.*

private suspend fun make(): Result<Int> {
    later(0)
    return Result.success(7)
}

// case: compiler/result-values/returned
// tests: COMPILER-15 result
// steps: later 0; returns 7
fun returnedCase() = everyWay { returnedBody() }

private suspend fun returnedBody(): Any? = make().getOrNull()

// case: compiler/result-values/returned-as-any
// tests: COMPILER-15 result
// steps: later 0; returns Success(7)
fun returnedAsAny() = everyWay { make() }

// case: compiler/result-values/through-a-generic-function
// tests: COMPILER-15 result
// steps: later Success(7); returns 7
fun throughAGenericFunction() = everyWay { throughAGenericFunctionBody() }

private suspend fun throughAGenericFunctionBody(): Any? = later(Result.success(7)).getOrNull()

private suspend fun forward(): Result<Int> = later(Result.success(7))

// case: compiler/result-values/tail-call-of-a-generic-function
// tests: COMPILER-15 result
// steps: later Success(7); returns 7
fun tailCallOfAGenericFunction() = everyWay { tailCallOfAGenericFunctionBody() }

private suspend fun tailCallOfAGenericFunctionBody(): Any? = forward().getOrNull()

private suspend fun widened(): Any = make()

// case: compiler/result-values/tail-call-of-type-any
// tests: COMPILER-15 result
// steps: later 0; returns Success(7)
fun tailCallOfTypeAny() = everyWay { tailCallOfTypeAnyBody() }

private suspend fun tailCallOfTypeAnyBody(): Any? = widened()

private suspend fun makeIf(present: Boolean): Result<Int>? = if (present) make() else later(null)

// case: compiler/result-values/nullable
// tests: COMPILER-15 result
// steps: later 0; later null; returns "Success(7) null"
fun nullable() = everyWay { nullableBody() }

private suspend fun nullableBody(): String {
    val present = makeIf(true)
    val absent = makeIf(false)
    return "$present $absent"
}

// case: compiler/result-values/local-and-pending-operand
// tests: COMPILER-15 result
// steps: later 0; later Success(7); returns true
fun localAndPendingOperand() = everyWay { localAndPendingOperandBody() }

private suspend fun localAndPendingOperandBody(): Boolean {
    val kept = Result.success(7)
    later(0)
    return kept == later(Result.success(7))
}

// case: compiler/result-values/returned-by-a-lambda
// tests: COMPILER-15 result
// steps: later 0; returns 7
fun returnedByALambda() = everyWay { returnedByALambdaBody() }

private suspend fun returnedByALambdaBody(): Any? {
    val action: suspend () -> Result<Int> = { make() }
    return action().getOrNull()
}

// case: compiler/result-values/parameter-of-a-lambda
// tests: COMPILER-15 result
// steps: later 0; returns 7
fun parameterOfALambda() = everyWay { parameterOfALambdaBody() }

private suspend fun parameterOfALambdaBody(): Any? {
    val action: suspend (Result<Int>) -> Any? = { later(0); it.getOrNull() }
    return action(Result.success(7))
}

// case: compiler/result-values/one-of-three-parameters-of-a-lambda
// tests: COMPILER-15 result
// steps: later 0; returns 7
fun oneOfThreeParametersOfALambda() = everyWay { oneOfThreeParametersOfALambdaBody() }

private suspend fun oneOfThreeParametersOfALambdaBody(): Any? {
    val action: suspend (Int, Result<Int>, Int) -> Any? = { _, middle, _ -> later(0); middle.getOrNull() }
    return action(1, Result.success(7), 3)
}

// case: compiler/result-values/returned-by-a-reference
// tests: COMPILER-15 references result
// steps: later 0; returns 7
fun returnedByAReference() = everyWay { returnedByAReferenceBody() }

private suspend fun returnedByAReferenceBody(): Any? {
    val action: suspend () -> Result<Int> = ::make
    return action().getOrNull()
}

private interface Source<T> {
    suspend fun read(): T
}

private class Maker : Source<Result<Int>> {
    override suspend fun read(): Result<Int> = make()
}

// case: compiler/result-values/generic-override
// tests: COMPILER-15 inheritance result
// steps: later 0; later 0; note 7; returns 7
fun genericOverride() = everyWay { genericOverrideBody() }

private suspend fun genericOverrideBody(): Any? {
    val source: Source<Result<Int>> = Maker()
    val general = source.read()
    note(Maker().read().getOrNull())
    return general.getOrNull()
}

private interface Sink<T> {
    suspend fun accept(value: T): Any?
}

private class Opener : Sink<Result<Int>> {
    override suspend fun accept(value: Result<Int>): Any? {
        later(0)
        return value.getOrNull()
    }
}

// case: compiler/result-values/parameter-of-a-generic-override
// tests: COMPILER-15 inheritance result
// steps: later 0; returns 7
fun parameterOfAGenericOverride() = everyWay { parameterOfAGenericOverrideBody() }

private suspend fun parameterOfAGenericOverrideBody(): Any? {
    val sink: Sink<Result<Int>> = Opener()
    return sink.accept(Result.success(7))
}

private interface Vague {
    suspend fun read(): Any
}

private class Precise : Vague {
    override suspend fun read(): Result<Int> = make()
}

// case: compiler/result-values/narrower-override
// tests: COMPILER-15 inheritance result
// steps: later 0; returns Success(7)
fun narrowerOverride() = everyWay { narrowerOverrideBody() }

private suspend fun narrowerOverrideBody(): Any? {
    val vague: Vague = Precise()
    return vague.read()
}

private interface Store {
    suspend fun load(): Result<Int> = make()
}

private class Plain : Store

private class Front(store: Store) : Store by store

// case: compiler/result-values/delegated-interface-default
// tests: COMPILER-15 delegation inheritance result
// steps: later 0; returns 7
fun delegatedInterfaceDefault() = everyWay { delegatedInterfaceDefaultBody() }

private suspend fun delegatedInterfaceDefaultBody(): Any? = Front(Plain()).load().getOrNull()

private class Relay(source: Source<Result<Int>>) : Source<Result<Int>> by source

// case: compiler/result-values/delegated-generic-interface
// tests: COMPILER-15 delegation inheritance result
// steps: later 0; returns 7
fun delegatedGenericInterface() = everyWay { delegatedGenericInterfaceBody() }

private suspend fun delegatedGenericInterfaceBody(): Any? = Relay(Maker()).read().getOrNull()

private fun interface Factory {
    suspend fun create(): Result<Int>
}

// case: compiler/result-values/returned-by-a-fun-interface
// tests: COMPILER-15 fun-interfaces result
// steps: later 0; returns 7
fun returnedByAFunInterface() = everyWay { returnedByAFunInterfaceBody() }

private suspend fun returnedByAFunInterfaceBody(): Any? = Factory { make() }.create().getOrNull()

private suspend fun orDefault(value: Result<Int> = Result.success(7)): Result<Int> {
    later(0)
    return value
}

// case: compiler/result-values/default-argument
// tests: COMPILER-15 default-arguments result
// steps: later 0; returns 7
fun defaultArgument() = everyWay { defaultArgumentBody() }

private suspend fun defaultArgumentBody(): Any? = orDefault().getOrNull()

private suspend inline fun <T> afterPause(action: () -> T): T {
    later(1)
    return action()
}

private suspend fun leaveWith(): Result<Int> {
    afterPause { return make() }
}

// case: compiler/result-values/returned-from-an-inlined-lambda
// tests: COMPILER-15 inline result
// steps: later 1; later 0; returns 7
fun returnedFromAnInlinedLambda() = everyWay { returnedFromAnInlinedLambdaBody() }

private suspend fun returnedFromAnInlinedLambdaBody(): Any? = leaveWith().getOrNull()

private class Vault {
    private suspend fun secret(): Result<Int> = make()

    fun opener(): suspend () -> Any? = { secret().getOrNull() }
}

// case: compiler/result-values/private-member-called-from-a-lambda
// tests: COMPILER-15 result
// steps: later 0; returns 7
fun privateMemberCalledFromALambda() = everyWay { privateMemberCalledFromALambdaBody() }

private suspend fun privateMemberCalledFromALambdaBody(): Any? = Vault().opener()()
