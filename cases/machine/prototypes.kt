// needs: core
package kcts.cases.machine.prototypes

import kcts.*
import kcts.cases.machine.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

// case: machine/prototype/two-starts-have-separate-state
fun twoStarts() {
    var issued = 0
    val block: suspend String.() -> String = {
        val ticket = ++issued
        pause()
        log("ticket", ticket)
        log("issued", issued)
        this
    }
    logResult("start") { block.startCoroutineUninterceptedOrReturn("a", completion()) }
    logResult("start") { block.startCoroutineUninterceptedOrReturn("b", completion()) }
    val first = unpark()
    unpark().resume(null)
    first.resume(null)
}

// case: machine/prototype/lambda-calls-itself
fun runningLambda() {
    lateinit var block: suspend Int.() -> Any?
    block = {
        val value = if (this == 0) pause() else block(this - 1)
        log("leave", this)
        value
    }
    logResult("start") { block.startCoroutineUninterceptedOrReturn(2, completion()) }
    unpark().resume("done")
}
