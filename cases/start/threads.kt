// needs: core threads
package kcts.cases.start.threads

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

// case: start/or-return/continues-on-resumers-thread
fun continuesOnResumersThread() {
    val block: suspend String.() -> String = {
        log("block", this)
        log("resumed", suspendCoroutineUninterceptedOrReturn<String> { park(it) })
        "block000"
    }
    logResult("start") { block.startCoroutineUninterceptedOrReturn("abcdef", completion()) }
    onThread("thread1") { unpark().resume("block111") }
}
