// needs: core context dispatchers jobs channels flows channel-flows
package kcts.cases.buffer.dropping

import kcts.*
import kcts.cases.buffer.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: buffer/dropping/keeps-as-many-as-its-size
fun keepsAsManyAsItsSize() {
    measure("oldest", measuredSource().buffer(3, BufferOverflow.DROP_OLDEST))
    measure("latest", measuredSource().buffer(3, BufferOverflow.DROP_LATEST))
    measure("large", measuredSource().buffer(70, BufferOverflow.DROP_OLDEST))
    measure("zero-oldest", measuredSource().buffer(0, BufferOverflow.DROP_OLDEST))
    measure("zero-latest", measuredSource().buffer(0, BufferOverflow.DROP_LATEST))
    measure("default-oldest", measuredSource().buffer(onBufferOverflow = BufferOverflow.DROP_OLDEST))
    measure("default-latest", measuredSource().buffer(onBufferOverflow = BufferOverflow.DROP_LATEST))
    measure("unlimited", measuredSource().buffer(Channel.UNLIMITED, BufferOverflow.DROP_OLDEST))
}

// case: buffer/dropping/policy-survives-fusion
fun policySurvivesFusion() {
    val extra = element("extra", CaseKey())
    measure("channel-flow", measuredSource().viaChannelFlow().conflate())
    measure("callback-flow", measuredSource().viaCallbackFlow().buffer(2, BufferOverflow.DROP_LATEST))
    measure("after-flow-on", measuredSource().elsewhere().conflate())
    measure("before-flow-on", measuredSource().conflate().elsewhere())
    measure("before-element", measuredSource().buffer(2, BufferOverflow.DROP_LATEST).flowOn(extra))
    measure("before-default", measuredSource().buffer(2, BufferOverflow.DROP_LATEST).buffer())
    measure("produce-in", measuredSource().buffer(2, BufferOverflow.DROP_OLDEST).viaProduceIn())
    measure("conflated-channel", measuredSource().conflate().viaProduceIn())
}

// case: buffer/dropping/policy-replaces-what-came-before
fun policyReplacesWhatCameBefore() {
    measure("smaller", measuredSource().buffer(5).buffer(2, BufferOverflow.DROP_OLDEST))
    measure("larger", measuredSource().buffer(2).buffer(5, BufferOverflow.DROP_LATEST))
    measure("same-size", measuredSource().buffer(2).buffer(2, BufferOverflow.DROP_LATEST))
    measure("unlimited", measuredSource().buffer(Channel.UNLIMITED).buffer(2, BufferOverflow.DROP_LATEST))
    measure("same-policy", measuredSource().buffer(3, BufferOverflow.DROP_OLDEST).buffer(2, BufferOverflow.DROP_OLDEST))
    measure("other-policy", measuredSource().conflate().buffer(2, BufferOverflow.DROP_LATEST))
    measure("across", measuredSource().buffer(5).elsewhere().buffer(2, BufferOverflow.DROP_LATEST))
}

private fun twice(capacity: Int, overflow: BufferOverflow) = measuredSource().buffer(capacity, overflow).buffer(capacity, overflow)

// case: buffer/dropping/same-call-twice
fun sameCallTwice() {
    measure("suspends", twice(2, BufferOverflow.SUSPEND))
    measure("oldest", twice(2, BufferOverflow.DROP_OLDEST))
    measure("latest", twice(2, BufferOverflow.DROP_LATEST))
    measure("conflated", twice(Channel.CONFLATED, BufferOverflow.SUSPEND))
}

// case: buffer/dropping/least-size-replaces-too
fun leastSizeReplacesToo() {
    measure("default", measuredSource().buffer(5).buffer(Channel.BUFFERED, BufferOverflow.DROP_OLDEST))
    measure("zero", measuredSource().buffer(5).buffer(0, BufferOverflow.DROP_LATEST))
    measure("other-policy", measuredSource().buffer(0, BufferOverflow.DROP_LATEST).conflate())
    measure("zero-after", measuredSource().buffer(2, BufferOverflow.DROP_LATEST).buffer(0))
}
