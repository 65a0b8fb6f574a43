// needs: core create
package kcts.cases.start.startcoroutinekinds

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*

private fun plainForm(function: suspend () -> Any?) =
    withEveryEnding { logOutcome("start") { function.startCoroutine(completion()) } }

private fun receiverForm(function: suspend String.() -> Any?) =
    withEveryEnding { logOutcome("start") { function.startCoroutine("r", completion()) } }

// case: start/start-coroutine/lambda/plain
fun lambdaPlain() = plainForm { plain() }

// case: start/start-coroutine/lambda/with-receiver
fun lambdaReceiver() = receiverForm { withReceiver() }

// case: start/start-coroutine/reference/plain
fun referencePlain() = plainForm(::plain)

// case: start/start-coroutine/reference/with-receiver
fun referenceReceiver() = receiverForm(String::withReceiver)

// case: start/start-coroutine/hand-written/plain
fun handWrittenPlain() = plainForm(HandWrittenPlain())

// case: start/start-coroutine/hand-written/with-receiver
fun handWrittenReceiver() = receiverForm(HandWrittenReceiver())
