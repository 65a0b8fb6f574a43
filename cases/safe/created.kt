// needs: core create interception
package kcts.cases.safe.created

import kcts.*
import kotlin.coroutines.*

// case: safe/twice/before-the-start
fun beforeTheStart() {
    val holdsBack = interceptor(
        intercept = { frame ->
            wrapper(frame) {
                logResult("wrapper", it)
                park(frame)
            }
        },
        release = {},
    )
    val coroutine = suspend { "done" }.createCoroutine(completion(holdsBack))
    coroutine.resume(Unit)
    logOutcome("second") { coroutine.resumeWithException(failure("boom")) }
    unpark().resume(Unit)
}
