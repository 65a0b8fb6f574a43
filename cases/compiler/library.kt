// needs: core
// The other module of modules.kt and library_shapes.kt. It is compiled first, so it cannot call the support code.
@file:Suppress("OPTIONAL_DECLARATION_USAGE_IN_NON_COMMON_SOURCE")

package kcts.cases.compiler.library

import kotlin.coroutines.Continuation
import kotlin.coroutines.intrinsics.suspendCoroutineUninterceptedOrReturn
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

// What follows has the shapes of the inline functions of kotlinx.coroutines, for library_shapes.kt.

class LibraryLock(val enter: suspend (String) -> Unit, val leave: (String) -> Unit)

/** Like `withLock` and `withPermit`. */
suspend inline fun <T> LibraryLock.libraryHolding(owner: String = "nobody", action: () -> T): T {
    enter(owner)
    return try {
        action()
    } finally {
        leave(owner)
    }
}

class LibraryFeed(val has: suspend (Int) -> Boolean, val stop: (Throwable?) -> Unit) {
    var position = 0

    operator fun iterator(): LibraryFeed = this

    suspend operator fun hasNext(): Boolean = has(position + 1)

    operator fun next(): Int = ++position
}

inline fun <T> LibraryFeed.libraryStopping(action: LibraryFeed.() -> T): T {
    var thrown: Throwable? = null
    try {
        return action()
    } catch (e: Throwable) {
        thrown = e
        throw e
    } finally {
        stop(thrown)
    }
}

/** Like `consumeEach`. */
suspend inline fun LibraryFeed.libraryDrain(action: (Int) -> Unit): Unit = libraryStopping { for (n in this) action(n) }

class LibraryCell(var content: Int)

/** Like `update`. */
inline fun LibraryCell.libraryChange(change: (Int) -> Int) {
    while (true) {
        val seen = content
        val wanted = change(seen)
        if (content != seen) continue
        content = wanted
        return
    }
}

class LibraryMenu<T> {
    var chosen: (suspend () -> T)? = null

    suspend fun serve(): T = chosen!!()
}

/** Like `select`. */
suspend inline fun <T> libraryChoose(crossinline fill: LibraryMenu<T>.() -> Unit): T = LibraryMenu<T>().run {
    fill(this)
    serve()
}

class LibraryWaiter<T>(val continuation: Continuation<T>) {
    var outcome: Any? = null
}

/** Like `suspendCancellableCoroutine`. */
suspend inline fun <T> libraryWait(crossinline register: (LibraryWaiter<T>) -> Unit): T =
    suspendCoroutineUninterceptedOrReturn {
        val waiter = LibraryWaiter(it)
        register(waiter)
        waiter.outcome
    }

fun interface LibrarySink<T> {
    suspend fun put(value: T)
}

interface LibraryStream<T> {
    suspend fun pour(sink: LibrarySink<T>)
}

inline fun <T> libraryStream(crossinline produce: suspend LibrarySink<T>.() -> Unit): LibraryStream<T> =
    object : LibraryStream<T> {
        override suspend fun pour(sink: LibrarySink<T>) {
            sink.produce()
        }
    }

/** Like a flow's `transform`. */
inline fun <T, R> LibraryStream<T>.libraryRework(
    crossinline rework: suspend LibrarySink<R>.(T) -> Unit,
): LibraryStream<R> = libraryStream { pour { return@pour rework(it) } }

/** Like a flow's `map`. */
inline fun <T, R> LibraryStream<T>.libraryConvert(crossinline convert: suspend (T) -> R): LibraryStream<R> =
    libraryRework { put(convert(it)) }

/** Like a flow's `filter`. */
inline fun <T> LibraryStream<T>.libraryKeep(crossinline wanted: suspend (T) -> Boolean): LibraryStream<T> =
    libraryRework { if (wanted(it)) put(it) }

/** Like a flow's `filterIsInstance`. */
inline fun <reified R> LibraryStream<Any>.libraryKeepOfType(): LibraryStream<Any> = libraryKeep { it is R }

/** Like a flow's `fold`. */
suspend inline fun <T, R> LibraryStream<T>.libraryGather(start: R, crossinline add: suspend (R, T) -> R): R {
    var gathered = start
    pour { gathered = add(gathered, it) }
    return gathered
}

/** Like `collectIndexed`. */
suspend inline fun <T> LibraryStream<T>.libraryCount(crossinline action: suspend (Int, T) -> Unit): Unit =
    pour(object : LibrarySink<T> {
        var count = 0

        override suspend fun put(value: T) = action(count++, value)
    })
