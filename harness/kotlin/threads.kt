// needs: core threads
// Threads and signals on the JVM. A thread that the harness did not start is the runtime's.
package kcts

val caseLock = java.util.concurrent.locks.ReentrantLock()

val signalled = caseLock.newCondition()

val threadNames = ThreadLocal<String>()

fun adoptMainThread() = threadNames.set("main")

fun threadName(): String = threadNames.get() ?: "runtime"

fun <T> locked(action: () -> T): T {
    caseLock.lock()
    try {
        return action()
    } finally {
        caseLock.unlock()
    }
}

class CaseThread(private val thread: Thread) {
    fun join() = thread.join()
}

/** Every thread is joined before its case ends. */
fun spawn(name: String, action: () -> Unit): CaseThread {
    val thread = Thread {
        threadNames.set(name)
        reportingUncaught(action)
    }
    thread.start()
    return CaseThread(thread)
}

fun onThread(name: String, action: () -> Unit) = spawn(name, action).join()

/** A signal stays given until the case ends. */
fun signal(name: String) = locked {
    caseState.signals.add(name)
    signalled.signalAll()
}

fun awaitSignal(name: String) = locked {
    while (name !in caseState.signals) signalled.await()
}

/** Tells threads apart, those of the runtime too. */
fun threadId(): Any = Thread.currentThread()

// The rest is for races.

class Shared<T>(@Volatile var value: T)

fun raceNanos(): Long = System.nanoTime()

fun yieldThread() = Thread.yield()

fun processors(): Int = Runtime.getRuntime().availableProcessors()

/** Prints nothing until the action has ended: a runner that read along would take a racer's core. */
fun holdingOutput(action: () -> Unit) {
    val output = System.out
    val held = java.io.ByteArrayOutputStream()
    System.setOut(java.io.PrintStream(held))
    action()
    System.setOut(output)
    print(held.toString())
}
