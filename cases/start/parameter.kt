// needs: core start-with-parameter
@file:Suppress("INVISIBLE_MEMBER", "INVISIBLE_REFERENCE")

package kcts.cases.start.parameter

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun parameterForm(function: suspend String.(String) -> Any?) = withEveryEnding {
    logResult("start") { function.startCoroutineUninterceptedOrReturn("r", "p", completion()) }
}

// case: start/or-return/lambda/with-parameter
fun lambdaParameter() = parameterForm { withParameter(it) }

// case: start/or-return/reference/with-parameter
fun referenceParameter() = parameterForm(String::withParameter)

// case: start/or-return/hand-written/with-parameter
fun handWrittenParameter() = parameterForm(HandWrittenParameter())
