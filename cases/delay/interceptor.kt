// needs: core interception threads delay timers
package kcts.cases.delay.interceptor

import kcts.*
import kcts.cases.delay.shared.*
import kotlin.coroutines.*

// case: delay/timers/continues-through-a-plain-interceptor
fun timersContinuesThroughAPlainInterceptor() {
    val handingOver = interceptor(
        intercept = { wrapped ->
            wrapper(wrapped) {
                park(wrapped)
                signal("done")
            }
        },
        release = {},
    )
    startShortDelay(handingOver)
    awaitSignal("done")
    unpark().resume(Unit)
}
