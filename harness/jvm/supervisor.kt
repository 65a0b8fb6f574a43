// --all: runs the cases in a second JVM, which is replaced when a case hangs or kills it.
package kcts.jvm

import java.io.File
import java.lang.management.ManagementFactory
import java.util.concurrent.TimeUnit
import kotlin.concurrent.thread
import kotlin.system.exitProcess

/** With the number of a case, asks for that one and all after it. */
const val RESUME = "--from"

/** A case that logs in a loop must not fill the disk. A race prints about a tenth of this. */
private const val EVENT_LIMIT = 300_000

/** Their options are among the input arguments already. */
private val OPTION_VARIABLES = setOf("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")

private class Worker(first: Int) {
    private val process = ProcessBuilder(
        listOf(File(System.getProperty("java.home"), "bin/java").path) +
            ManagementFactory.getRuntimeMXBean().inputArguments +
            listOf("-cp", System.getProperty("java.class.path"), "kcts.jvm.Main", RESUME, "$first"),
    ).apply { environment().keys.removeAll(OPTION_VARIABLES) }.redirectError(ProcessBuilder.Redirect.INHERIT).start()

    @Volatile
    private var lastProgress = System.nanoTime()

    /** How many cases it has come to. */
    var reached = 0
        private set

    private fun relay() {
        var events = 0
        process.inputStream.bufferedReader().forEachLine { line ->
            val isNextCase = "kcts: begin " in line || "kcts: unknown " in line
            if (isNextCase) {
                reached++
                events = 0
            }
            if (isNextCase || line.startsWith("kcts: sweep ")) lastProgress = System.nanoTime()
            if (!line.startsWith("kcts: event ") || events++ < EVENT_LIMIT) standardOutput.println(line)
        }
    }

    /** Returns the exit status, or null if it hung. */
    fun finish(timeout: Long): Int? {
        val stop = Thread { process.destroyForcibly() }
        Runtime.getRuntime().addShutdownHook(stop)
        val relaying = thread { runCatching { relay() } } // Killing the process closes the stream.
        var hung = false
        while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
            hung = hung || System.nanoTime() - lastProgress > TimeUnit.SECONDS.toNanos(timeout)
            if (hung) process.destroyForcibly()
        }
        relaying.join()
        return if (hung) null else process.exitValue()
    }
}

private fun refuse(cause: String): Nothing {
    System.err.println(cause)
    exitProcess(2)
}

fun superviseAll() {
    val timeout = System.getProperty("kcts.timeout", "10").toLongOrNull()?.takeIf { it > 0 }
        ?: refuse("-Dkcts.timeout needs a whole number of seconds, above 0.")
    var next = 0
    while (next < corpus.size) {
        val worker = Worker(next)
        val status = worker.finish(timeout)
        val fate = if (status == null) "made no progress for $timeout s, and was killed" else "exited with $status"
        if (worker.reached == 0) refuse("Before its first case, the JVM $fate.")
        next += worker.reached
        if (status != 0 || next < corpus.size) standardOutput.println("The JVM $fate.")
    }
}
