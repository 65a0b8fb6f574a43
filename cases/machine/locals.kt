// needs: core
package kcts.cases.machine.locals

import kcts.*
import kcts.cases.machine.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

// case: machine/locals/receiver-and-local-survive
fun receiverAndLocal() {
    val block: suspend String.() -> Any? = {
        val first = pause()
        val second = pause()
        log("receiver", this)
        log("first", first)
        second
    }
    logResult("start") { block.startCoroutineUninterceptedOrReturn("r", completion()) }
    unpark().resume("a")
    unpark().resume("b")
}

// case: machine/locals/loop-keeps-its-counter
fun loop() {
    start {
        var sum = 0
        for (i in 1..3) {
            val value = pause() as Int
            log("turn", i)
            sum += i * value
        }
        sum
    }
    unpark().resume(100)
    unpark().resume(10)
    unpark().resume(1)
}

// case: machine/locals/operand-is-not-read-again
fun operand() {
    var captured = 10
    start {
        val difference = captured - pause() as Int
        log("captured", captured)
        difference
    }
    captured = 500
    unpark().resume(3)
}
