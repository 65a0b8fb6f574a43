// The main class of the JVM kit: see docs/jvm.md.
@file:JvmName("Main")

package kcts.jvm

import java.io.FileDescriptor
import java.io.FileOutputStream
import java.io.PrintStream
import kcts.*
import kcts.program.runTwin
import kotlin.system.exitProcess

/** Stays the same while a race holds back System.out. */
val standardOutput = PrintStream(FileOutputStream(FileDescriptor.out).buffered(), true, "UTF-8")

/** The capabilities that each case needs, by its id. The self-tests come first. */
val corpus: Map<String, List<String>> by lazy {
    checkNotNull(readTable("kcts/cases.txt")) { "The jar has lost its resource kcts/cases.txt" }
}

/** Reads a resource in which each line is a key and its words. */
fun readTable(name: String): Map<String, List<String>>? {
    val stream = loader.getResourceAsStream(name) ?: return null
    return stream.bufferedReader().readLines().associate { it.substringBefore(' ') to it.split(' ').drop(1) }
}

@Volatile
private var isRunning = false

private fun printWhereItHangs(thread: Thread) {
    if (!isRunning) return
    standardOutput.println("kcts: stopped -" + thread.stackTrace.take(32).joinToString("") { "\nkcts: stack $it" })
}

private fun play(requests: List<String>) {
    val claimed = corpus.values.flatten().distinct().filter { works(it) }
    val version = "${System.getProperty("kcts.version", "unknown").asWord()} libraries=${loadedLibraries()}"
    printLine("") // An agent's greeting may lack its line end.
    hello(System.getProperty("kcts.name", "jvm").asWord(), version, claimed.joinToString(","))
    val main = Thread.currentThread()
    Runtime.getRuntime().addShutdownHook(Thread { printWhereItHangs(main) })
    isRunning = true
    for (request in requests) {
        val id = request.substringBefore('@')
        if (corpus[id]?.all { it in claimed } != true) {
            unknownCase(id)
            continue
        }
        val lack = firstLack(id)
        if (lack != null) {
            printLine("kcts: begin $id\nkcts: unsupported $lack")
            continue
        }
        Thread.setDefaultUncaughtExceptionHandler(lastResort) // The case before may have had its own.
        runTwin(request)
        // A coroutine may have swallowed it. Told after the end, it explains a failure and causes none.
        firstBrokenClass(id)?.let { reportLinkageErrorIn(it) }
    }
    isRunning = false
}

private fun works(capability: String) = firstLack(capability) == null && (capability != "probes" || probesAreLive())

fun main(arguments: Array<String>) {
    System.setOut(standardOutput)
    when {
        arguments.contentEquals(arrayOf("--all")) -> superviseAll()
        arguments.size == 2 && arguments[0] == RESUME -> play(corpus.keys.drop(arguments[1].toInt()))
        arguments.none { it.startsWith("-") } -> play(arguments.asList())
        else -> {
            System.err.println("Give --all, or the ids of cases. Judge the output with `kcts run --log`.")
            exitProcess(2)
        }
    }
    exitProcess(0)
}
