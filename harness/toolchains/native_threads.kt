// needs: core threads
// Threads and signals on Kotlin/Native, over POSIX threads. harness/kotlin/threads.kt has the JVM's.
@file:OptIn(ExperimentalForeignApi::class, ExperimentalNativeApi::class)

package kcts

import kotlin.concurrent.Volatile
import kotlin.experimental.ExperimentalNativeApi
import kotlin.native.concurrent.ThreadLocal
import kotlin.time.TimeSource
import kotlinx.cinterop.*
import platform.posix.*

val caseLock = nativeHeap.alloc<pthread_mutex_t>().ptr.also { lock ->
    memScoped {
        val attributes = alloc<pthread_mutexattr_t>().ptr
        pthread_mutexattr_init(attributes)
        pthread_mutexattr_settype(attributes, PTHREAD_MUTEX_RECURSIVE.convert())
        pthread_mutex_init(lock, attributes)
    }
}

val signalled = nativeHeap.alloc<pthread_cond_t>().ptr.also { pthread_cond_init(it, null) }

@ThreadLocal
object ThisThread {
    var name = "runtime"
}

fun adoptMainThread() {
    ThisThread.name = "main"
}

fun threadName(): String = ThisThread.name

fun <T> locked(action: () -> T): T {
    pthread_mutex_lock(caseLock)
    try {
        return action()
    } finally {
        pthread_mutex_unlock(caseLock)
    }
}

class CaseThread(private val thread: pthread_t) {
    fun join() = check(pthread_join(thread, null) == 0)
}

fun runThread(argument: COpaquePointer?): COpaquePointer? {
    val body = argument!!.asStableRef<() -> Unit>()
    body.get()()
    body.dispose()
    return null
}

fun spawn(name: String, action: () -> Unit): CaseThread = memScoped {
    val body = StableRef.create {
        ThisThread.name = name
        reportingUncaught(action)
    }
    val thread = alloc<pthread_tVar>()
    check(pthread_create(thread.ptr, null, staticCFunction(::runThread), body.asCPointer()) == 0)
    CaseThread(thread.value)
}

fun onThread(name: String, action: () -> Unit) = spawn(name, action).join()

fun signal(name: String): Unit = locked {
    caseState.signals.add(name)
    pthread_cond_broadcast(signalled)
}

fun awaitSignal(name: String) = locked {
    while (name !in caseState.signals) pthread_cond_wait(signalled, caseLock)
}

fun threadId(): Any = ThisThread

class Shared<T>(@Volatile var value: T)

val raceOrigin = TimeSource.Monotonic.markNow()

fun raceNanos(): Long = raceOrigin.elapsedNow().inWholeNanoseconds

fun yieldThread() {
    sched_yield()
}

fun processors(): Int = Platform.getAvailableProcessors()

fun holdingOutput(action: () -> Unit) {
    val output = dup(STDOUT_FILENO)
    val held = checkNotNull(tmpfile())
    dup2(fileno(held), STDOUT_FILENO)
    action()
    dup2(output, STDOUT_FILENO)
    close(output)
    rewind(held)
    for (byte in generateSequence { fgetc(held).takeIf { it != EOF } }) putchar(byte)
    fflush(stdout)
    fclose(held)
}
