// needs: core
// The protocol, the event log and the names of objects. No support code suspends.
package kcts

import kotlin.coroutines.Continuation
import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.cancellation.CancellationException
import kotlin.coroutines.intrinsics.COROUTINE_SUSPENDED

class Name(val text: String, val target: Any)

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
}

var caseState = CaseState()

/** The exceptions whose stacks this case has printed, by their text. A race repeats them. Guarded by [locked]. */
val stacksPrinted = ArrayList<String>()

fun hello(name: String, version: String, capabilities: String) {
    adoptMainThread()
    println("kcts: hello protocol=1 name=$name version=$version release=1.1 runs=twins capabilities=$capabilities")
}

fun runCase(id: String, twin: () -> Unit) {
    locked {
        caseState = CaseState()
        stacksPrinted.clear()
    }
    println("kcts: begin $id")
    reportingUncaught(twin)
    println("kcts: end $id")
}

fun unknownCase(id: String) {
    println("kcts: unknown $id")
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
    println("kcts: round")
}

fun log(kind: String) {
    println("kcts: event ${threadName()} $kind")
}

/** Logs a bare name, as an object with that name would log. */
fun logName(kind: String, name: String) = log("$kind $name")

fun log(kind: String, value: Any?) = logName(kind, describe(value))

/** Logs `value ...`, `thrown ...` or `suspended`. */
fun logResult(kind: String, result: Result<Any?>) {
    val exception = result.exceptionOrNull()
    val value = result.getOrNull()
    when {
        exception != null -> logName(kind, "thrown ${describe(exception)}")
        value === COROUTINE_SUSPENDED -> logName(kind, "suspended")
        else -> logName(kind, "value ${describe(value)}")
    }
}

/** Logs what the call returns or throws. It is inline, so a twin may suspend in it. */
inline fun logResult(kind: String, call: () -> Any?) = logResult(kind, runCatching(call))

/** Logs `returned` or `thrown ...`, for a call whose value means nothing. */
inline fun logOutcome(kind: String, call: () -> Unit) {
    val result = runCatching(call)
    if (result.isSuccess) logName(kind, "returned") else logResult(kind, result)
}

fun logMessage(kind: String, exception: Throwable) = log(kind, exception.message ?: "")

fun logFlags(kind: String, active: Boolean, completed: Boolean, cancelled: Boolean) {
    val flags = (if (active) ",active" else "") + (if (completed) ",completed" else "") +
        (if (cancelled) ",cancelled" else "")
    logName(kind, if (flags == "") "none" else flags.substring(1))
}

/** Makes an object log as [name] from now on. */
fun <T : Any> named(name: String, target: T): T {
    locked { caseState.names.add(Name(name, target)) }
    return target
}

/** A named exception of no particular kind. */
fun failure(name: String): Throwable = named(name, RuntimeException(name))

/** A named CancellationException. */
fun cancellation(name: String): CancellationException = named(name, CancellationException(name))

fun describe(value: Any?): String = when (value) {
    null -> "null"
    is Unit -> "unit"
    is Boolean, is Int, is Long -> "$value"
    is String -> "\"$value\""
    is Throwable -> (if (original(value) === value) "" else "copy-of-") + locked { nameOf(original(value)) }
    else -> locked { nameOf(value) }
}

/** Looks through the copies that debug mode makes: unnamed, with the class and the message of their cause. */
fun original(exception: Throwable): Throwable {
    val cause = exception.cause ?: return exception
    if (kindOf(cause) != kindOf(exception) || cause.message != exception.message || isNamed(exception)) return exception
    val found = original(cause)
    // The runtime's own wrappers, which are of no particular kind, may nest with one message.
    return if (kindOf(found) == "Throwable" && !isNamed(found)) exception else found
}

fun isNamed(target: Any): Boolean = locked { caseState.names.any { it.target === target } }

fun nameOf(target: Any): String {
    val known = caseState.names.lastOrNull { it.target === target }
    if (known != null) return known.text
    val text =
        if (target is Throwable) "${kindOf(target)}#${++caseState.exceptionsNumbered}"
        else "object#${++caseState.objectsNumbered}"
    caseState.names.add(Name(text, target))
    if (target is Throwable) explain(text, target)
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
    val text = oneLine((exception::class.simpleName ?: kindOf(exception)) + (if (message == "") "" else ": $message"))
    var output = "kcts: exception $name - $text"
    if (stacksPrinted.size < 8 && !stacksPrinted.contains(text)) {
        stacksPrinted.add(text)
        var frames = 0
        for (line in exception.stackTraceToString().split("\n")) {
            val frame = line.trim()
            if (frame.startsWith("at ") && frames++ < 32) output += "\nkcts: stack " + oneLine(frame.substring(3))
            else if (frames > 0) break
        }
    }
    println(output)
}

fun kindOf(exception: Throwable): String = when (exception) {
    // By name, since this file must compile without kotlinx.coroutines.
    is CancellationException ->
        if (exception::class.simpleName == "TimeoutCancellationException") "TimeoutCancellationException"
        else "CancellationException"
    is IllegalStateException -> "IllegalStateException"
    is IllegalArgumentException -> "IllegalArgumentException"
    is NoSuchElementException -> "NoSuchElementException"
    else -> "Throwable"
}

/** A continuation that logs `completion` and its result. */
fun completion(context: CoroutineContext = EmptyCoroutineContext): Continuation<Any?> =
    Continuation(context) { logResult("completion", it) }

/** For the block of any suspension: queues the continuation and returns the marker. */
@Suppress("UNCHECKED_CAST")
fun park(continuation: Continuation<*>): Any {
    locked { caseState.parked.add(continuation as Continuation<Any?>) }
    return COROUTINE_SUSPENDED
}

/** Takes the continuation that has been parked longest. */
fun unpark(): Continuation<Any?> = locked { caseState.parked.removeAt(0) }
