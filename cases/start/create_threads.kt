// needs: core create threads
package kcts.cases.start.createthreads

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun beginElsewhere(begin: () -> Unit) {
    step = { park(it) }
    onThread("thread1", begin)
    unpark().resume(2)
}

// case: start/create-unintercepted/begins-on-resumers-thread
fun unintercepted() {
    val coroutine = suspend { plain() }.createCoroutineUnintercepted(completion())
    beginElsewhere { coroutine.resume(Unit) }
}

// case: start/create/begins-on-resumers-thread
fun safe() {
    val coroutine = suspend { plain() }.createCoroutine(completion())
    beginElsewhere { coroutine.resume(Unit) }
}

// case: start/start-coroutine/begins-on-callers-thread
fun startedElsewhere() = beginElsewhere { suspend { plain() }.startCoroutine(completion()) }
