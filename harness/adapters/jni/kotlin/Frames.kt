// The classes that the compiler would emit, with their code in C.
@file:Suppress("UNCHECKED_CAST")

package kcts.jni

import java.lang.ref.Cleaner
import kotlin.coroutines.Continuation
import kotlin.coroutines.jvm.internal.ContinuationImpl
import kotlin.coroutines.jvm.internal.RestrictedContinuationImpl
import kotlin.coroutines.jvm.internal.SuspendLambda

internal interface Frame {
    val machine: Long
    val slots: Array<Any?>
}

internal class InterceptingFrame(
    override val machine: Long,
    override val slots: Array<Any?>,
    completion: Continuation<Any?>,
) : ContinuationImpl(completion), Frame {
    override fun invokeSuspend(result: Result<Any?>): Any? =
        machine_invoke_suspend(machine, this, result.getOrNull(), result.exceptionOrNull())
}

internal class RestrictedFrame(
    override val machine: Long,
    override val slots: Array<Any?>,
    completion: Continuation<Any?>,
) : RestrictedContinuationImpl(completion), Frame {
    override fun invokeSuspend(result: Result<Any?>): Any? =
        machine_invoke_suspend(machine, this, result.getOrNull(), result.exceptionOrNull())
}

private val cleaner = Cleaner.create()

internal fun Frame.destroyMachineWhenCollected() {
    val address = machine // The action must not hold the frame.
    cleaner.register(this) { machine_destroy(address) }
}

/** A suspend lambda that has not been started. Its arity counts the continuation. */
internal abstract class Prototype(val function: Long, arity: Int) : SuspendLambda(arity) {
    override fun invokeSuspend(result: Result<Any?>): Any? = error("a prototype has no completion")

    override fun create(completion: Continuation<*>): Continuation<Unit> = create(null, completion)

    override fun create(value: Any?, completion: Continuation<*>): Continuation<Unit> =
        function_create(function, value, null, completion) as Continuation<Unit>
}

internal class Prototype0(function: Long) : Prototype(function, 1), suspend () -> Any? {
    override suspend fun invoke(): Any? = function_invoke(function, null, null, null)
}

internal class Prototype1(function: Long) : Prototype(function, 2), suspend (Any?) -> Any? {
    override suspend fun invoke(a: Any?): Any? = function_invoke(function, a, null, null)
}

internal class Prototype2(function: Long) : Prototype(function, 3), suspend (Any?, Any?) -> Any? {
    override suspend fun invoke(a: Any?, b: Any?): Any? = function_invoke(function, a, b, null)
}

internal class Prototype3(function: Long) : Prototype(function, 4), suspend (Any?, Any?, Any?) -> Any? {
    override suspend fun invoke(a: Any?, b: Any?, c: Any?): Any? = function_invoke(function, a, b, c)
}

/** What a function reference refers to. */
internal class Referent(private val function: Long) {
    suspend fun call0(): Any? = function_invoke(function, null, null, null)

    suspend fun call1(a: Any?): Any? = function_invoke(function, a, null, null)

    suspend fun call2(a: Any?, b: Any?): Any? = function_invoke(function, a, b, null)

    suspend fun call3(a: Any?, b: Any?, c: Any?): Any? = function_invoke(function, a, b, c)
}

internal class HandWritten0(private val function: Long) : suspend () -> Any? {
    override suspend fun invoke(): Any? = function_invoke(function, null, null, null)
}

internal class HandWritten1(private val function: Long) : suspend (Any?) -> Any? {
    override suspend fun invoke(a: Any?): Any? = function_invoke(function, a, null, null)
}

internal class HandWritten2(private val function: Long) : suspend (Any?, Any?) -> Any? {
    override suspend fun invoke(a: Any?, b: Any?): Any? = function_invoke(function, a, b, null)
}

internal class HandWritten3(private val function: Long) : suspend (Any?, Any?, Any?) -> Any? {
    override suspend fun invoke(a: Any?, b: Any?, c: Any?): Any? = function_invoke(function, a, b, c)
}
