// needs: core dispatchers jobs builders
// Plays a sweep's sequences, and prints what is seen in each step: see docs/sweeps.md.
package kcts.cases.sweep

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlin.reflect.KClass
import kotlinx.coroutines.*

/** The exception that a move makes. Debug mode does not copy one that has a field. */
class MoveError(val number: Int) : RuntimeException("error$number")

/** Told as it is, where any other string would be an `object`. */
class Told(val word: String)

/** One operation of a sequence. Its number is also the element that it sends or emits. */
class Move(val player: Player, val number: Int, val word: Word, val operation: Operation) {
    val a = word.a
    val b = word.b
    var target = 0

    /** Two moves with the same claim make no pair. */
    var claim = 0
    var job: Job? = null
    var isOpen = false
    var isCancelled = word.isCancelled
    var held: Continuation<Any?>? = null
    var starts = emptyList<Runnable>()

    fun tell(value: Any?) = player.tell("$number", value)

    fun error() = MoveError(number)

    /** Suspends, whatever happens to the job, until it is let go. */
    suspend fun hold(): Any? = suspendCoroutineUninterceptedOrReturn { continuation ->
        held = continuation
        COROUTINE_SUSPENDED
    }

    fun letGo(with: Result<Any?>) {
        val continuation = held!!
        held = null
        continuation.resumeWith(with)
    }
}

enum class Role { USES_THE_OBJECT, MAKES_THE_OBJECT, STANDS_ALONE }

/** Its outcome is told, unless that is [Operation.SILENT]. */
class Operation(
    val role: Role,
    val applies: Move.() -> Boolean,
    val act: (Move.() -> Any?)?,
    val call: (suspend Move.() -> Any?)?,
) {
    companion object {
        val SILENT = Any()
    }
}

open class SweepQueue(val tasks: ArrayDeque<Runnable> = ArrayDeque()) : CoroutineDispatcher() {
    override fun dispatch(context: CoroutineContext, block: Runnable) = locked { tasks.addLast(block) }

    fun take(): Runnable? = locked { tasks.removeFirstOrNull() }
}

class Player(private val queue: SweepQueue) {
    val plan = Plan(sweepPlan)
    val moves = ArrayList<Move>()

    /** Makes the two at once. */
    var race: (Move, Move) -> Unit = { _, _ -> error("This sweep has no races") }

    /** After each sequence, once its calls have been cancelled. */
    var tidy = {}

    /** Whether the last sequence ended early. */
    var wasCut = false
    val context = CoroutineExceptionHandler { _, exception -> tell("exception-handler", exception) } + queue
    private val operations = HashMap<String, Operation>()
    private val kinds = HashMap<KClass<*>, String>()
    private val line = StringBuilder()
    private var sightings = 0
    private var isListening = true
    private var hasObject = false

    fun makes(name: String, applies: Move.() -> Boolean = { true }, act: Move.() -> Unit) {
        operations[name] = Operation(Role.MAKES_THE_OBJECT, applies, { act().also { hasObject = true } }, null)
    }

    fun acts(name: String, role: Role = Role.USES_THE_OBJECT, applies: Move.() -> Boolean = { true }, act: Move.() -> Any?) {
        operations[name] = Operation(role, applies, act, null)
    }

    /** Each such move gets a coroutine of its own. */
    fun calls(name: String, role: Role = Role.USES_THE_OBJECT, applies: Move.() -> Boolean = { true }, call: suspend Move.() -> Any?) {
        operations[name] = Operation(role, applies, null, call)
    }

    private fun wordFor(value: Any?): String = when (value) {
        null -> "null"
        Unit -> "unit"
        is Told -> value.word
        is Boolean -> "$value"
        is Int -> if (value < 0) "negative" else if (value > 300) "too-large" else "$value"
        is MoveError -> "error${value.number}"
        is Throwable -> kinds.getOrPut(value::class) { kindOf(value) }
        else -> "object"
    }

    fun tell(who: String, value: Any?) = locked {
        if (isListening && value !== Operation.SILENT) say(who + "=" + wordFor(value))
        if (++sightings > 30000) throw Error("endless step")
    }

    private fun say(word: String) {
        line.append(' ').append(word)
        if (line.length > 1000 || plan.isSpelledOut) endLine()
    }

    fun endLine() {
        if (line.isNotEmpty()) printLine("kcts: sweep$line")
        line.setLength(0)
    }

    private inline fun telling(move: Move, outcome: () -> Any?) {
        val value = try {
            outcome()
        } catch (e: Throwable) {
            e
        }
        move.isOpen = false
        move.tell(value)
    }

    private fun admit(move: Move) {
        moves.add(move)
        val call = move.operation.call ?: return
        move.isOpen = true
        move.job = SweepScope(context).launch {
            if (move.word.isCancelled) move.job!!.cancel()
            telling(move) { move.call() }
        }
        move.starts = generateSequence { queue.take() }.toList()
    }

    private fun run(task: Runnable) {
        try {
            task.run()
        } catch (e: Throwable) {
            tell("dispatcher", e)
        }
    }

    fun make(move: Move) {
        val act = move.operation.act
        if (act != null) telling(move) { move.act() }
        for (task in move.starts) run(task)
    }

    fun settle() {
        while (true) run(queue.take() ?: return)
    }

    private fun consider(word: Word, ahead: Int): Move? {
        val move = Move(this, moves.size + 1 + ahead, word, operations.getValue(word.name))
        val role = move.operation.role
        val fits = role == Role.STANDS_ALONE || hasObject == (role == Role.USES_THE_OBJECT)
        return if (fits && move.operation.applies(move)) move else null
    }

    private fun playOne(word: Word): Boolean {
        say(word.text)
        val move = consider(word, 0) ?: return false
        admit(move)
        make(move)
        return true
    }

    private fun playPair(slot: Slot, next: Slot): Boolean {
        say(slot.word.text + slot.joint + next.word.text)
        val first = consider(slot.word, 0) ?: return false
        val second = consider(next.word, 1) ?: return false
        if (first.claim != 0 && first.claim == second.claim) return false
        admit(first)
        admit(second)
        if (slot.joint == '|') {
            race(first, second)
        } else {
            make(first)
            make(second)
        }
        return true
    }

    private fun endMoves() {
        isListening = false
        for (move in moves) if (move.isOpen) move.job!!.cancel()
        tidy()
        do {
            settle()
            val held = moves.filter { it.held != null }
            for (move in held) move.letGo(Result.failure(CancellationException("over")))
        } while (held.isNotEmpty())
        moves.clear()
        hasObject = false
        isListening = true
        sightings = 0
    }

    /** Returns the slot at which it ended. */
    fun play(slots: List<Slot>): Int {
        var at = -1
        wasCut = false
        try {
            while (at < slots.lastIndex) {
                val slot = slots[++at]
                if (if (slot.joint == ' ') playOne(slot.word) else playPair(slot, slots[++at])) {
                    settle()
                } else {
                    say("-")
                    wasCut = slots[at].isVital
                    if (wasCut) break
                }
            }
            endMoves()
            say(".")
        } finally {
            endLine()
        }
        return at
    }
}

/** Unlike CoroutineScope(context), it adds no job. */
class SweepScope(override val coroutineContext: CoroutineContext) : CoroutineScope

/** Makes the target the first that fits, the second of three or more, or the last of two or more. */
private fun Move.choose(fits: (Move) -> Boolean): Boolean {
    val found = player.moves.filter(fits)
    val place = word.name.substringAfterLast('-')
    if (found.size < (if (place == "second") 3 else if (place == "last") 2 else 1)) return false
    target = (if (place == "second") found[1] else if (place == "last") found.last() else found[0]).number
    return true
}

private val Move.chosen get() = player.moves[target - 1]

/** A player with these operations, and those that cancel calls and let them go. */
fun playerOf(queue: SweepQueue, define: Player.() -> Unit) = Player(queue).apply {
    val isOpen: Move.() -> Boolean = { choose { it.isOpen && !it.isCancelled } }
    val isHeld: Move.() -> Boolean = { choose { it.isOpen && it.held != null }.also { claim = target } }
    for (place in listOf("first", "second", "last")) {
        acts("cancel-$place", Role.STANDS_ALONE, isOpen) {
            chosen.isCancelled = true
            chosen.job!!.cancel()
        }
        acts("let-go-$place", Role.STANDS_ALONE, isHeld) { chosen.letGo(Result.success(Unit)) }
        acts("throw-in-$place", Role.STANDS_ALONE, isHeld) { chosen.letGo(Result.failure(error())) }
        acts("stop-in-$place", Role.STANDS_ALONE, isHeld) { chosen.letGo(Result.failure(CancellationException("stop"))) }
    }
    define()
}

fun sweep(queue: SweepQueue = SweepQueue(), define: Player.() -> Unit) {
    val player = playerOf(queue, define)
    player.plan.forEach { player.play(it) }
}
