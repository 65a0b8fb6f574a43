// needs: core exceptions create
package kcts.cases.start.messages

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*

// case: start/create/message-of-a-second-resume
fun secondResume() {
    step = { 1 }
    val coroutine = suspend { plain() }.createCoroutine(completion())
    coroutine.resume(Unit)
    runCatching { coroutine.resume(Unit) }.onFailure { logMessage("message", it) }
}
