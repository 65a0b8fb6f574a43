// needs: core context dispatchers jobs flows channel-flows
package kcts.cases.buffer.sizes

import kcts.*
import kcts.cases.buffer.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: buffer/sizes/default-is-sixty-four
fun defaultIsSixtyFour() {
    measure("buffer", measuredSource().buffer())
    measure("flow-on", measuredSource().elsewhere())
    measure("channel-flow", measuredSource().viaChannelFlow())
    measure("callback-flow", measuredSource().viaCallbackFlow())
    measure("produce-in", measuredSource().viaProduceIn())
}

// case: buffer/sizes/given-size-is-exact
fun givenSizeIsExact() {
    measure("zero", measuredSource().buffer(0))
    measure("one", measuredSource().buffer(1))
    measure("small", measuredSource().buffer(33))
    measure("large", measuredSource().buffer(130))
    measure("unlimited", measuredSource().buffer(Channel.UNLIMITED))
}

// case: buffer/sizes/defaults-do-not-add-up
fun defaultsDoNotAddUp() {
    measure("buffers", measuredSource().buffer().buffer())
    measure("flow-ons", measuredSource().elsewhere().elsewhere())
    measure("channel-flow", measuredSource().viaChannelFlow().elsewhere().buffer())
    measure("callback-flow", measuredSource().viaCallbackFlow().elsewhere().viaProduceIn())
    measure("element", measuredSource().flowOn(element("extra", CaseKey())).viaProduceIn())
}

// case: buffer/sizes/given-size-beats-the-default
fun givenSizeBeatsTheDefault() {
    measure("zero-first", measuredSource().buffer(0).buffer())
    measure("zero-last", measuredSource().buffer().buffer(0))
    measure("before-flow-on", measuredSource().buffer(0).elsewhere())
    measure("after-flow-on", measuredSource().elsewhere().buffer(2))
    measure("before-element", measuredSource().buffer(2).flowOn(element("extra", CaseKey())))
    measure("after-element", measuredSource().flowOn(element("extra", CaseKey())).buffer(2))
    measure("channel-flow", measuredSource().viaChannelFlow().buffer(100))
    measure("callback-flow", measuredSource().viaCallbackFlow().buffer(0))
    measure("produce-in", measuredSource().buffer(0).viaProduceIn())
    measure("unlimited", measuredSource().viaChannelFlow().buffer(Channel.UNLIMITED).viaProduceIn())
}

// case: buffer/sizes/given-sizes-add-up
fun givenSizesAddUp() {
    measure("zeros", measuredSource().buffer(0).buffer(0))
    measure("three", measuredSource().buffer(1).buffer(2).buffer(4))
    measure("sixty-four", measuredSource().buffer(64).buffer(1))
    measure("across", measuredSource().buffer(1).elsewhere().buffer().buffer(2))
    measure("channel-flow", measuredSource().viaChannelFlow().buffer(1).buffer(2).viaProduceIn())
    measure("unlimited", measuredSource().buffer(2).buffer(Channel.UNLIMITED))
    measure("huge", measuredSource().buffer(Int.MAX_VALUE - 1).buffer(Int.MAX_VALUE - 1))
    measure("apart", measuredSource().buffer(1).map { it }.buffer(2))
}

// case: buffer/sizes/flow-on-buffers-only-for-another-dispatcher
fun flowOnBuffersOnlyForAnotherDispatcher() {
    val same = queueDispatcher("same")
    val scope = scopeOf() + same
    val extra = element("extra", CaseKey())
    measure("same", measuredSource().flowOn(same), scope)
    measure("with-element", measuredSource().flowOn(same + extra), scope)
    measure("same-is-nearer", measuredSource().flowOn(same).elsewhere(), scope)
    measure("other-is-nearer", measuredSource().elsewhere().flowOn(same), scope)
    measure("with-buffer", measuredSource().flowOn(same).buffer(), scope)
}

// case: buffer/sizes/channel-is-read-ahead-only-for-a-buffer
fun channelIsReadAheadOnlyForABuffer() {
    measure("flow-on", measuredSource().buffer(0).viaProduceIn().elsewhere())
    measure("produce-in", measuredSource().buffer(0).viaProduceIn().elsewhere().viaProduceIn())
    measure("buffer", measuredSource().buffer(0).viaProduceIn().elsewhere().buffer(2))
    measure("both", measuredSource().buffer(0).viaProduceIn().buffer(2).viaProduceIn())
    measure("conflate", measuredSource().buffer(0).viaProduceIn().conflate())
}
