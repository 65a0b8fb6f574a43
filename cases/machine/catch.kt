// needs: core
package kcts.cases.machine.catch

import kcts.*
import kcts.cases.machine.*
import kotlin.coroutines.*
import kotlin.coroutines.cancellation.CancellationException

private fun startGuarded() = start {
    val value = try {
        pause()
    } catch (e: CancellationException) {
        pause().also { log("caught", e) }
    }
    log("try", value)
    pause()
}

private fun cancel(name: String) = unpark().resumeWithException(cancellation(name))

// case: machine/catch/handles-a-failed-resume-and-suspends
fun caught() {
    startGuarded()
    cancel("inside")
    unpark().resume(1)
    unpark().resume(2)
}

// case: machine/catch/lets-another-class-pass
fun otherClass() {
    startGuarded()
    unpark().resumeWithException(failure("boom"))
}

// case: machine/catch/does-not-cover-what-follows
fun afterTheTry() {
    startGuarded()
    unpark().resume(1)
    cancel("after")
}

// case: machine/catch/does-not-cover-its-handler
fun inTheHandler() {
    startGuarded()
    cancel("inside")
    cancel("again")
}
