// needs: core
package kcts.cases.machine.recursion

import kcts.*
import kcts.cases.machine.*
import kotlin.coroutines.*

private suspend fun suspendsAtTheBottom(n: Int): Int {
    log("enter", n)
    val below = if (n == 0) pause() as Int else suspendsAtTheBottom(n - 1)
    log("leave", n)
    return below + n
}

// case: machine/recursion/call-gets-its-own-frame
fun beforeSuspending() {
    start { suspendsAtTheBottom(2) }
    unpark().resume(10)
}

private suspend fun suspendsAtEachLevel(n: Int): Any? {
    log("enter", n)
    val value = pause()
    if (n == 0) return value
    return suspendsAtEachLevel(n - 1).also { log("leave", n) }
}

// case: machine/recursion/call-after-a-resume-is-no-re-entry
fun afterResume() {
    start { suspendsAtEachLevel(2) }
    for (i in 1..3) unpark().resume(i)
}
