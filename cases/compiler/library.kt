// needs: core
// The other module of modules.kt. It is compiled first, so it cannot call the support code.
@file:Suppress("OPTIONAL_DECLARATION_USAGE_IN_NON_COMMON_SOURCE")

package kcts.cases.compiler.library

import kotlin.jvm.JvmInline

suspend fun librarySum(action: suspend (Int) -> Int): Int {
    val first = action(1)
    val second = action(2)
    return first * 10 + second
}

suspend fun libraryIncrement(n: Int = 7, action: suspend (Int) -> Int): Int = action(n) + 1

suspend fun libraryDiscard(action: suspend () -> Int) {
    action()
}

inline fun libraryInlineSum(action: (Int) -> Int): Int = action(1) * 10 + action(2)

suspend inline fun libraryInlineTwice(noinline action: suspend (Int) -> Int): Int =
    librarySum(action) + librarySum(action)

suspend inline fun <T> libraryClosing(close: suspend () -> Unit, action: () -> T): T {
    try {
        return action()
    } finally {
        close()
    }
}

interface LibrarySource {
    suspend fun read(): Int

    suspend fun readTwo(): Int = read() * 10 + read()
}

inline fun librarySource(crossinline action: suspend () -> Int): LibrarySource = object : LibrarySource {
    override suspend fun read(): Int = action() + 100
}

inline fun libraryDeferred(crossinline action: suspend (Int) -> Int): suspend () -> Int = { action(1) * 10 + action(2) }

open class LibraryBase(val source: suspend () -> String) {
    open suspend fun name(): String = source() + "!"
}

@JvmInline
value class LibraryLabel(val text: String)

suspend fun libraryLabel(action: suspend () -> String): LibraryLabel = LibraryLabel(action() + "!")

suspend fun <T> libraryAttempt(action: suspend () -> T): Result<T> = runCatching { action() }

fun interface LibraryAttempt {
    suspend fun perform(): Result<Int>
}
