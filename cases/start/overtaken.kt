// needs: core threads
package kcts.cases.start.overtaken

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

// case: start/or-return/another-thread-completes-first
fun completesFirst() {
    step = { park(it).also { onThread("thread1") { unpark().resume(2) } } }
    logResult("start") { suspend { plain() }.startCoroutineUninterceptedOrReturn(completion()) }
}
