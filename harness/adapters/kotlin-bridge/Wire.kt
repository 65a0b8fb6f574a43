// The driver's side of docs/bridge.md.
@file:JvmName("Driver")

package kcts.bridge

import com.google.gson.Gson
import com.google.gson.GsonBuilder
import com.google.gson.ToNumberPolicy
import java.io.File
import java.util.IdentityHashMap
import kotlin.concurrent.thread
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

internal typealias Message = Map<String, Any?>

/** The arguments of an entry. The caller names the type that it expects. */
internal class Arguments(val list: List<Any?>) {
    @Suppress("UNCHECKED_CAST")
    operator fun <T> get(index: Int): T = list[index] as T

    fun int(index: Int): Int = (list[index] as Long).toInt()

    fun code(index: Int): Code = list[index] as Code
}

internal val calls = HashMap<String, (Arguments) -> Any?>()
internal val awaits = HashMap<String, suspend (Arguments) -> Any?>()
internal val clauses = HashMap<String, kotlinx.coroutines.selects.SelectBuilder<Any?>.(Arguments) -> Unit>()

private val gson: Gson =
    GsonBuilder().serializeNulls().setObjectToNumberStrategy(ToNumberPolicy.LONG_OR_DOUBLE).create()

private class Link(from: String, to: String) {
    val reader = File(from).bufferedReader()
    val writer = File(to).outputStream()

    fun send(message: Message) = writer.write(StringBuilder().also { gson.toJson(message, it) }.append('\n').toString().toByteArray())
}

private val link = ThreadLocal<Link>()

private object Refs {
    private val numbers = IdentityHashMap<Any, Long>()
    private val objects = HashMap<Long, Any>()
    private var last = 0L

    @Synchronized fun numberOf(value: Any): Long = numbers.getOrPut(value) { (++last).also { objects[it] = value } }

    @Synchronized fun find(number: Long): Any = objects.getValue(number)

    @Synchronized fun forget(gone: Collection<Long> = objects.keys.toList()) = gone.forEach { numbers.remove(objects.remove(it)) }
}

private fun kindOf(exception: Throwable): String =
    when (exception) {
        is ClosedReceiveChannelException -> "closed-receive"
        is ClosedSendChannelException -> "closed-send"
        is TimeoutCancellationException -> "timeout"
        is CancellationException -> "cancellation"
        is NoSuchElementException -> "no-such-element"
        is IllegalStateException -> "illegal-state"
        is IllegalArgumentException -> "illegal-argument"
        else -> "other"
    }

private fun encode(value: Any?): Any? =
    when (value) {
        null, is Boolean, is Number -> value
        Unit -> "unit"
        is List<*> -> value.map(::encode)
        is ChannelResult<*> ->
            when {
                value.isSuccess -> mapOf("success" to encode(value.getOrThrow()))
                value.isClosed -> mapOf("closed" to encode(value.exceptionOrNull()))
                else -> mapOf("failed" to true)
            }
        is Throwable ->
            mapOf("ref" to Refs.numberOf(value), "exception" to kindOf(value), "class" to value.javaClass.name, "message" to value.message)
        else -> mapOf("ref" to Refs.numberOf(value))
    }

private fun decode(value: Any?): Any? =
    when (value) {
        "unit" -> Unit
        is List<*> -> value.map(::decode)
        is Map<*, *> ->
            when {
                "ref" in value -> Refs.find(value["ref"] as Long)
                "function" in value -> Code(value["function"] as Long)
                else -> value.mapValues { decode(it.value) }
            }
        else -> value
    }

internal fun argumentsOf(message: Map<*, *>) = Arguments(message["args"] as List<*>)

internal fun resultOf(message: Map<*, *>): Result<Any?> =
    when {
        "thrown" in message -> Result.failure(message["thrown"] as Throwable)
        "suspended" in message -> Result.success(Suspended)
        else -> Result.success(message["value"])
    }

/** Stands for the marker, which no suspend function can pass on as a value. */
internal object Suspended

private fun outcomeOf(result: Result<Any?>): Message =
    result.fold(
        { if (it === Suspended) mapOf("suspended" to true) else mapOf("value" to encode(it)) },
        { mapOf("thrown" to encode(it)) },
    )

/** Sends the message, and serves the bridge's calls until it answers. Gives null at the end of the run. */
private fun ask(message: Message?): Map<*, *>? {
    val own = link.get()
    message?.let(own::send)
    while (true) {
        val heard = decode(gson.fromJson(own.reader.readLine() ?: return null, Any::class.java)) as Map<*, *>
        val entry = heard["call"] ?: return heard
        own.send(outcomeOf(runCatching { calls.getValue(entry as String)(argumentsOf(heard)) }))
    }
}

/** A function of the case. */
internal class Code(private val number: Long) {
    fun now(vararg arguments: Any?): Any? =
        resultOf(ask(mapOf("invoke" to number, "args" to arguments.map(::encode)))!!).getOrThrow()

    suspend operator fun invoke(vararg arguments: Any?): Any? {
        val context = currentCoroutineContext()
        var answer =
            ask(mapOf("invoke" to number, "args" to arguments.map(::encode), "context" to encode(shown(context))))!!
        while (true) {
            val entry = answer["await"] as String? ?: return resultOf(answer).getOrThrow()
            val result = runCatching { awaits.getValue(entry)(argumentsOf(answer)) }
            if (isDropped(entry, result, context)) {
                ask(mapOf("drop" to answer["frame"]))
                throw result.exceptionOrNull()!!
            }
            answer = ask(outcomeOf(result) + ("resume" to answer["frame"]))!!
        }
    }
}

private fun serve(from: String, to: String, hello: Message?) {
    link.set(Link(from, to))
    ask(hello)
}

/** The arguments are for [pretend]. */
fun main(arguments: Array<String>) {
    addCore()
    addJobs()
    addChannels()
    addFlows()
    pretend(arguments.getOrNull(0), arguments.getOrNull(1))
    calls["bridge.reset"] = {
        Refs.forget()
        resetPretence()
        Thread.setDefaultUncaughtExceptionHandler(null)
    }
    calls["bridge.forget"] = { Refs.forget(it[0]) }
    calls["bridge.thread"] = { thread(isDaemon = true) { serve(it[0], it[1], null) } }
    val version = Job::class.java.getResource("/META-INF/kotlinx_coroutines_core.version")!!.readText().trim()
    val entries = calls.keys + awaits.keys + clauses.keys
    val hello = mapOf("kcts" to 1, "name" to "kotlin-bridge", "version" to version, "entries" to entries, "without" to without)
    serve(System.getenv("KCTS_FROM_BRIDGE"), System.getenv("KCTS_TO_BRIDGE"), hello)
}
