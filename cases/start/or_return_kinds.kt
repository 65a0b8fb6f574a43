// needs: core
package kcts.cases.start.orreturnkinds

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun plainForm(function: suspend () -> Any?) = withEveryEnding {
    logResult("start") { function.startCoroutineUninterceptedOrReturn(completion()) }
}

private fun receiverForm(function: suspend String.() -> Any?) = withEveryEnding {
    logResult("start") { function.startCoroutineUninterceptedOrReturn("r", completion()) }
}

// case: start/or-return/lambda/with-receiver
fun lambdaReceiver() = receiverForm { withReceiver() }

// case: start/or-return/reference/plain
fun referencePlain() = plainForm(::plain)

// case: start/or-return/reference/with-receiver
fun referenceReceiver() = receiverForm(String::withReceiver)

// case: start/or-return/hand-written/plain
fun handWrittenPlain() = plainForm(HandWrittenPlain())

// case: start/or-return/hand-written/with-receiver
fun handWrittenReceiver() = receiverForm(HandWrittenReceiver())
