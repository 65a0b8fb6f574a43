// What jvm.c needs to call an entry, and the conversions that the entries share.
//
// An entry is a function of the class Entries, named as in C. Its parameters are objects or Long,
// and it returns an object. A suspend entry is a tail call: a frame of its own would stand between
// the machine and the runtime.
@file:JvmName("Entries")
@file:JvmMultifileClass

package kcts.jni

import java.lang.reflect.Method
import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.intrinsics.COROUTINE_SUSPENDED

fun methodNamed(name: String): Method = Class.forName("kcts.jni.Entries").declaredMethods.single { it.name == name }

fun parametersOf(method: Method): Array<Class<*>?> =
    Array(method.parameterCount) { method.parameterTypes[it].takeUnless(Class<*>::isPrimitive) }

fun suspendedMarker(): Any = COROUTINE_SUSPENDED

fun versionPart(index: Long): Long =
    with(KotlinVersion.CURRENT) { intArrayOf(major, minor, patch)[index.toInt()].toLong() }

internal typealias Unary = suspend (Any?) -> Any?
internal typealias Action = suspend (Any?) -> Unit

internal fun isTrue(box: Any?): Boolean = box as Boolean

@Suppress("UNCHECKED_CAST")
internal fun <T> handles(address: Long, count: Long): List<T> = List(count.toInt()) { handle_at(address, it.toLong()) as T }

internal fun CoroutineContext?.orEmpty(): CoroutineContext = this ?: EmptyCoroutineContext

internal fun resultOf(value: Any?, exception: Throwable?): Result<Any?> =
    if (exception == null) Result.success(value) else Result.failure(exception)
