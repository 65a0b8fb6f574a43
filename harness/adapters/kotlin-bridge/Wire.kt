// The driver's side of docs/bridge.md.
@file:JvmName("Driver")

package kcts.bridge

import com.google.gson.Strictness
import com.google.gson.stream.JsonReader
import com.google.gson.stream.JsonToken
import com.google.gson.stream.JsonWriter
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

private class Link(from: String, to: String) {
    private val file = File(to).bufferedWriter()
    val reader = JsonReader(File(from).reader()).apply { strictness = Strictness.LENIENT }

    fun send(message: Message) {
        JsonWriter(file).write(message)
        file.newLine()
        file.flush()
    }
}

private fun JsonWriter.write(json: Any?): JsonWriter =
    when (json) {
        null -> nullValue()
        is Boolean -> value(json)
        is Number -> value(json.toLong())
        is String -> value(json)
        is Map<*, *> -> json.entries.fold(beginObject()) { _, (key, item) -> name(key as String).write(item) }.endObject()
        else -> (json as Iterable<*>).fold(beginArray()) { _, item -> write(item) }.endArray()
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
        is Unit -> "unit"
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

private fun JsonReader.decode(): Any? =
    when (peek()) {
        JsonToken.END_DOCUMENT -> null
        JsonToken.NULL -> nextNull().let { null }
        JsonToken.BOOLEAN -> nextBoolean()
        JsonToken.NUMBER -> nextLong()
        JsonToken.STRING -> nextString().takeIf { it != "unit" } ?: Unit
        JsonToken.BEGIN_ARRAY ->
            buildList {
                beginArray()
                while (hasNext()) add(decode())
                endArray()
            }
        else -> {
            val fields = HashMap<String, Any?>()
            beginObject()
            while (hasNext()) fields[nextName()] = decode()
            endObject()
            fields["ref"]?.let { Refs.find(it as Long) } ?: fields["function"]?.let { Code(it as Long) } ?: fields
        }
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
        val heard = own.reader.decode() as Map<*, *>? ?: return null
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
            val entry = answer["await"] as String? ?: return resultOf(answer).also { giveWay() }.getOrThrow()
            val result = runCatching { awaits.getValue(entry)(argumentsOf(answer)) }
            giveWay()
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
