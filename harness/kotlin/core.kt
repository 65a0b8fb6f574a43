// needs: core
// The protocol, the event log and the names of objects. This file
// keeps to the subset of Kotlin in docs/compilers.md.
package kcts

import kotlin.coroutines.Continuation
import kotlin.coroutines.cancellation.CancellationException

class Name(val text: String, val target: Any?)

/** What a case, or a round of a race, has gathered. Guarded by [locked]. */
class CaseState {
    val names = ArrayList<Name>()
    var exceptionsNumbered = 0
    var objectsNumbered = 0
    val parked = ArrayList<Continuation<Any?>>()
    val signals = ArrayList<String>()
    val tasks = ArrayList<() -> Unit>()
    var logsDispatches = false
    var clock: Any? = null
    var isGathering = false
    val gathered = ArrayList<String>()
}

var caseState = CaseState()

/** The exceptions whose stacks this case has printed, by their text. A race repeats them. Guarded by [locked]. */
val stacksPrinted = ArrayList<String>()

fun printLine(line: String) = println(line)

fun hello(name: String, version: String, capabilities: String) {
    adoptMainThread()
    printLine("kcts: hello protocol=1 name=$name version=$version release=1.2 runs=twins length=${capabilities.length} capabilities=$capabilities")
}

fun beginCase(id: String) {
    locked {
        caseState = CaseState()
        stacksPrinted.clear()
    }
    printLine("kcts: begin $id")
}

fun endCase(id: String) = printLine("kcts: end $id")

fun runCase(id: String, twin: () -> Unit) {
    beginCase(id)
    reportingUncaught(twin)
    endCase(id)
}

/** Which sequences the twin of a sweep is to play. */
var sweepPlan = ""

fun runSweep(id: String, plan: String, twin: () -> Unit) {
    sweepPlan = plan
    runCase(id, twin)
}

fun unknownCase(id: String) {
    printLine("kcts: unknown $id")
}

fun reportingUncaught(action: () -> Unit) {
    try {
        action()
    } catch (e: Throwable) {
        log("uncaught", e)
    }
}

/** Ends a round of a race: the next starts with no names or signals. */
fun endRound() {
    locked { caseState = CaseState() }
    printLine("kcts: round")
}

/** Under the lock, since on some platforms the lines of two threads would mix. */
fun log(kind: String) {
    locked {
        if (caseState.isGathering) caseState.gathered.add(kind)
        if (!caseState.isGathering) printLine("kcts: event ${threadName()} $kind")
    }
}

/** Logs a bare name, as an object with that name would log. */
fun logName(kind: String, name: String) = log("$kind $name")

fun log(kind: String, value: Any?) = logName(kind, describe(value))

/** Makes an object log as [name] from now on. */
fun <T : Any> named(name: String, target: T): T {
    locked { caseState.names.add(Name(name, target)) }
    return target
}

/** A named exception of no particular kind. */
fun failure(name: String): Throwable = named(name, RuntimeException(name))

/** A named CancellationException. */
fun cancellation(name: String): CancellationException = named(name, CancellationException(name))

fun describe(value: Any?): String {
    if (value == null) return "null" // On JS, `===` would miss an undefined cause.
    if (value === Unit) return "unit"
    if (value is Boolean || value is Int || value is Long) return "$value"
    if (value is String) return "\"$value\""
    val exception = value as? Throwable
    if (exception == null) return locked { nameOf(value) }
    return (if (original(exception) === exception) "" else "copy-of-") + locked { nameOf(original(exception)) }
}

/** Looks through the copies that debug mode makes: unnamed, with the class and the message of their cause. */
fun original(exception: Throwable): Throwable {
    if (exception.cause == null) return exception
    val cause = exception.cause!!
    if (kindOf(cause) != kindOf(exception) || cause.message != exception.message || isNamed(exception)) return exception
    val found = original(cause)
    // The runtime's own wrappers, which are of no particular kind, may nest with one message.
    return if (kindOf(found) == "Throwable" && !isNamed(found)) exception else found
}

fun isNamed(target: Any?): Boolean = locked { knownName(target) != "" }

/** The last name that it was given, or "". */
fun knownName(target: Any?): String {
    var text = ""
    for (name in caseState.names) if (name.target === target) text = name.text
    return text
}

fun nameOf(target: Any?): String {
    var text = knownName(target)
    if (text != "") return text
    if (target is Throwable) {
        caseState.exceptionsNumbered += 1
        text = "${kindOf(target as Throwable)}#${caseState.exceptionsNumbered}"
        explain(text, target as Throwable)
    } else {
        caseState.objectsNumbered += 1
        text = "object#${caseState.objectsNumbered}"
    }
    caseState.names.add(Name(text, target))
    return text
}

fun oneLine(text: String): String {
    var line = ""
    for (c in text) if (line.length < 800) line += if (c < ' ') ' ' else c
    return line
}

/** Says what an exception that the log only numbers is, and where it was made. */
fun explain(name: String, exception: Throwable) {
    val message = exception.message ?: ""
    val text = oneLine(classOf(exception) + (if (message == "") "" else ": $message"))
    var output = "kcts: exception $name - $text"
    if (stacksPrinted.size < 8 && !stacksPrinted.contains(text)) {
        stacksPrinted.add(text)
        output += stackOf(exception)
    }
    printLine(output)
}

fun stackOf(exception: Throwable): String {
    var output = ""
    var frames = 0
    for (line in exception.stackTraceToString().split("\n")) {
        val frame = line.trim()
        if (frame.startsWith("at ") && frames < 32) {
            frames += 1
            output += "\nkcts: stack " + oneLine(frame.substring(3))
        } else if (frames > 0) {
            return output
        }
    }
    return output
}

fun kindOf(exception: Throwable): String {
    val name = classOf(exception) // By name, since this file must compile without kotlinx.coroutines.
    if (exception is CancellationException) return if (name == "TimeoutCancellationException") name else "CancellationException"
    if (name == "ClosedSendChannelException" || name == "ClosedReceiveChannelException") return name
    if (exception is IllegalStateException) return "IllegalStateException"
    if (exception is IllegalArgumentException) return "IllegalArgumentException"
    if (exception is NoSuchElementException) return "NoSuchElementException"
    return "Throwable"
}
