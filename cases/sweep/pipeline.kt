// needs: core dispatchers jobs builders flows
// A cold flow whose upstream, lambdas and collector do as a sweep tells them.
package kcts.cases.sweep

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

enum class Lambda { NONE, FOR_A_VALUE, ONCE }

class StageElement : AbstractCoroutineContextElement(StageElement) {
    companion object : CoroutineContext.Key<StageElement>
}

/** The upstream is stage 1, an operator has the number of its move, and the collector has 0. */
class Stage(val lambda: Lambda) {
    var visits = 0
    var gives: CoroutineContext = EmptyCoroutineContext
    var seen: CoroutineContext = EmptyCoroutineContext
}

class Pipeline(val player: Player, private val passTime: Pipeline.() -> Unit, first: Move) {
    val stages = arrayListOf(Stage(Lambda.FOR_A_VALUE), Stage(Lambda.NONE))
    val orders = ArrayList<Move>()
    var obeyed = 0
    var trap: Move? = null
    var collector: Job? = null
    var isOpen = false
    var startsCancelled = false
    var partnersEnd = Job()

    /** The flows and waiting lambdas that had not ended when the collection did, or null before that. */
    var outlived: Int? = null
    var timersLeft: Int? = null
    var thrown: Throwable? = null
    private var running = 0
    private var orderCame = Job()
    private var goesOn: CompletableJob? = null

    var flow: Flow<Int> = counted {
        first.tell(Told("began"))
        visit(1)
        val ending = try {
            obey()
        } catch (e: Throwable) {
            first.tell(e)
            throw if (first.word.name == "fragile-upstream") first.error() else e
        }
        if (ending.word.name == "upstream-fails") throw ending.error()
    }

    /** Returns the order to end. */
    private suspend fun FlowCollector<Int>.obey(): Move {
        while (true) {
            while (obeyed == orders.size) Job().also { orderCame = it }.join()
            val order = orders[obeyed++]
            when (order.word.name) {
                "upstream-emits" -> emit(order.number)
                "upstream-bursts" -> repeat(3) { emit(order.number) }
                else -> return order
            }
        }
    }

    private fun counted(block: suspend FlowCollector<Int>.() -> Unit) = flow {
        running++
        try {
            block()
        } catch (e: Throwable) {
            withContext(NonCancellable) { repeat(3) { yield() } }
            throw e
        } finally {
            running--
        }
    }

    /** A second flow, which emits so many values and then waits: for `end-partners`, or for ever. */
    fun partner(values: Int, isEndless: Boolean = false) = counted {
        repeat(values) { emit(0) }
        (if (isEndless) Job() else partnersEnd).join()
    }

    /** Notes that the lambda of this stage runs, and springs a trap that was set for it. Returns how often it has run. */
    suspend fun visit(number: Int): Int {
        val visits = ++stages[number].visits
        stages[number].seen = currentCoroutineContext()
        val sprung = trap?.takeIf { it.a == number } ?: return visits
        trap = null
        when (sprung.word.name) {
            "throw-at" -> throw sprung.error()
            "cancel-at" -> collector!!.cancel()
            else -> try {
                running++
                Job().also { goesOn = it }.join()
            } finally {
                running--
            }
        }
        return visits
    }

    fun runDry() {
        player.settle()
        passTime()
    }

    fun order(move: Move) {
        orders.add(move)
        orderCame.complete()
        runDry()
    }

    /** The upstream has its chance to end first, while a value is still under way. */
    fun orderToEnd(move: Move) {
        order(move)
        (goesOn ?: return).complete()
        goesOn = null
        runDry()
    }

    fun collect(move: Move, call: suspend () -> Unit) {
        stages[0].gives = player.context + StageElement()
        for (stage in stages) stage.visits = 0
        isOpen = true
        outlived = null
        timersLeft = null
        partnersEnd = Job()
        collector = SweepScope(stages[0].gives).launch {
            collector = coroutineContext.job // It may start in place.
            if (startsCancelled) cancel()
            thrown = runCatching { call() }.exceptionOrNull()
            outlived = running
            move.tell(thrown ?: Unit)
        }
        runDry()
    }

    /** The number of the stage that gave it, or -1 for one that is lost or strange. */
    fun giverAt(number: Int, key: CoroutineContext.Key<*>): Int? {
        val seen = stages[number].seen[key]
        return if (stages[number].visits == 0) null else stages.indexOfLast { seen != null && it.gives[key] === seen }
    }
}

/** Defines the operations on pipelines, and lets a sweep add its operators. */
class Pipelines(val player: Player, passTime: Pipeline.() -> Unit = {}) {
    lateinit var line: Pipeline

    init {
        val isOpen: Move.() -> Boolean = { line.isOpen }
        val canOrder: Move.() -> Boolean = { line.orders.size < 8 }
        val isStage: Move.() -> Boolean = { a in line.stages.indices && line.collector != null }
        with(player) {
            for (name in listOf("upstream", "fragile-upstream")) makes(name) { line = Pipeline(player, passTime, this) }
            for (name in listOf("upstream-emits", "upstream-bursts")) acts(name, applies = canOrder) { line.order(this) }
            for (name in listOf("upstream-ends", "upstream-fails")) acts(name, applies = canOrder) { line.orderToEnd(this) }
            for (name in listOf("throw-at", "wait-at", "cancel-at")) {
                val fitting = if (name == "throw-at") listOf(Lambda.FOR_A_VALUE, Lambda.ONCE) else listOf(Lambda.FOR_A_VALUE)
                acts(name, applies = { line.stages.getOrNull(a)?.lambda in fitting }) { line.trap = this; Unit }
            }
            acts("cancel-at-start", applies = { !line.isOpen }) { line.startsCancelled = true; Unit }
            acts("cancel-collector", applies = isOpen) {
                line.collector!!.cancel()
                line.runDry()
                line.isOpen = false
                line.startsCancelled = false
                line.orders.clear()
                line.obeyed = 0
                line.trap = null
                Unit
            }
            acts("end-partners", applies = isOpen) { line.partnersEnd.complete(); line.runDry() }
            acts("count-running") { line.outlived }
            acts("is-over", applies = isOpen) { line.collector!!.isCompleted }
            acts("has-suppressed", applies = isOpen) { line.outlived != null && line.thrown?.suppressedExceptions.orEmpty().any { it is MoveError } }
            acts("element-at", applies = isStage) { line.giverAt(a, StageElement) }
            acts("dispatcher-at", applies = isStage) { line.giverAt(a, ContinuationInterceptor) }
            tidy = { line.collector?.cancel() }
        }
    }

    suspend fun Move.visit() = line.visit(number)

    fun operator(name: String, lambda: Lambda = Lambda.NONE, apply: Move.(Flow<Int>) -> Flow<Int>) =
        player.acts(name, applies = { number == line.stages.size && number <= 6 }) {
            line.stages.add(Stage(lambda))
            line.flow = apply(line.flow)
            Unit
        }

    /** `see` tells a value, and visits stage 0. */
    fun terminal(name: String, call: suspend Flow<Int>.(see: suspend (Int) -> Int) -> Any?) =
        player.acts(name, applies = { !line.isOpen }) {
            line.collect(this) { line.flow.call { tell(it); line.visit(0) } }
            Operation.SILENT
        }
}
