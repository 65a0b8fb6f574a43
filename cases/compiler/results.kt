// needs: core
package kcts.cases.compiler.results

import kcts.*

// case: compiler/results/success-from-a-generic-call
// tests: COMPILER-15 result
// steps: later Success(1); returns 1
fun successFromAGenericCall() = everyWay { successFromAGenericCallBody() }

private suspend fun successFromAGenericCallBody(): Int = later(Result.success(1)).getOrThrow()

private suspend fun failed(): Result<Int> {
    later(0)
    return Result.failure(failure("own"))
}

// case: compiler/results/failure-is-returned-and-not-thrown
// tests: COMPILER-15 result
// steps: later 0; returns own
fun failureIsReturnedAndNotThrown() = everyWay { failureIsReturnedAndNotThrownBody() }

private suspend fun failureIsReturnedAndNotThrownBody(): Any? = failed().exceptionOrNull()

private suspend fun failedToo(): Result<Int> = failed()

// case: compiler/results/failure-through-a-tail-call
// tests: COMPILER-15 result
// steps: later 0; returns own
fun failureThroughATailCall() = everyWay { failureThroughATailCallBody() }

private suspend fun failureThroughATailCallBody(): Any? = failedToo().exceptionOrNull()

private suspend fun <T> valueOf(action: suspend () -> T): T = action()

// case: compiler/results/failure-through-a-generic-function
// tests: COMPILER-15 result
// steps: later 0; returns own
fun failureThroughAGenericFunction() = everyWay { failureThroughAGenericFunctionBody() }

private suspend fun failureThroughAGenericFunctionBody(): Any? = valueOf { failed() }.exceptionOrNull()

// case: compiler/results/failure-through-a-reference
// tests: COMPILER-15 references result
// steps: later 0; returns own
fun failureThroughAReference() = everyWay { failureThroughAReferenceBody() }

private suspend fun failureThroughAReferenceBody(): Any? = valueOf(::failed).exceptionOrNull()

// case: compiler/results/failure-in-a-local
// tests: COMPILER-15 result
// steps: later 0; returns own
fun failureInALocal() = everyWay { failureInALocalBody() }

private suspend fun failureInALocalBody(): Any? {
    val kept = Result.failure<Int>(failure("own"))
    later(0)
    return kept.exceptionOrNull()
}

private suspend fun doubly(): Result<Result<Int>> = Result.success(failed())

// case: compiler/results/failure-inside-a-success
// tests: COMPILER-15 result
// steps: later 0; returns own
fun failureInsideASuccess() = everyWay { failureInsideASuccessBody() }

private suspend fun failureInsideASuccessBody(): Any? = doubly().getOrThrow().exceptionOrNull()

private suspend fun ofNull(): Result<String?> = Result.success(later(null))

// case: compiler/results/success-of-null-is-not-null
// tests: COMPILER-15 result
// steps: later null; returns Success(null)
fun successOfNullIsNotNull() = everyWay { successOfNullIsNotNullBody() }

private suspend fun successOfNullIsNotNullBody(): Any? {
    val outcome: Result<String?>? = ofNull()
    return outcome
}

// case: compiler/results/run-catching
// tests: COMPILER-15 result
// steps: later 1; returns 1
// failing at 1: returns -1
fun runCatchingCase() = everyWay { runCatchingBody() }

private suspend fun runCatchingBody(): Int = runCatching { later(1) }.getOrDefault(-1)

private suspend fun attempt(): Result<Int> = runCatching { later(1) }

// case: compiler/results/run-catching-is-the-functions-value
// tests: COMPILER-15 result
// steps: later 1; returns null
// failing at 1: returns boom
fun runCatchingIsTheFunctionsValue() = everyWay { runCatchingIsTheFunctionsValueBody() }

private suspend fun runCatchingIsTheFunctionsValueBody(): Any? = attempt().exceptionOrNull()

// case: compiler/results/map-and-recover-suspend
// tests: COMPILER-15 inline result
// steps: later 1; later 2; returns 2
// failing at 1: later -1; returns -1
fun mapAndRecoverSuspend() = everyWay { mapAndRecoverSuspendBody() }

private suspend fun mapAndRecoverSuspendBody(): Int {
    return runCatching { later(1) }.map { later(it + 1) }.getOrElse { later(-1) }
}
