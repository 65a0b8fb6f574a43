// The memory of waiting coroutines: prints the resident bytes and the live heap that each adds.
package bench

import java.io.File
import kotlin.coroutines.*
import kotlinx.coroutines.*

private const val HOUR = 3_600_000L

private class Usage(val resident: Long, val live: Long)

private fun measure(): Usage {
    System.gc()
    val live = Runtime.getRuntime().run { totalMemory() - freeMemory() }
    Thread.sleep(500) // G1 gives memory back in the background.
    val line = File("/proc/self/status").readLines().first { it.startsWith("VmRSS:") }
    return Usage(line.filter(Char::isDigit).toLong() * 1024, live)
}

private fun suspended(count: Int): Usage {
    val waiting = arrayOfNulls<Continuation<Int>>(count)
    val waiter = suspend { suspendCoroutine { waiting[tally++.toInt()] = it } }
    tally = 0
    repeat(count) { waiter.startCoroutine(Completion(EmptyCoroutineContext)) }
    val usage = measure()
    tally = 0
    for (continuation in waiting) continuation!!.resume(1)
    return usage
}

private fun delayed(count: Int): Usage = runBlocking {
    tally = 0
    repeat(count) {
        launch {
            tally++
            delay(HOUR)
        }
    }
    yield()
    measure().also { coroutineContext.cancelChildren() }
}

fun main(arguments: Array<String>) {
    val state = mapOf("suspended" to ::suspended, "delayed" to ::delayed).getValue(arguments[0])
    val count = arguments[1].toInt()
    val before = state(1) // This loads the classes.
    val after = state(count)
    check(tally == count.toLong()) { "${arguments[0]} counted $tally, not $count" }
    println((after.resident - before.resident).toDouble() / count)
    println((after.live - before.live).toDouble() / count)
}
