// needs: core channels
package kcts

import kotlinx.coroutines.DelicateCoroutinesApi
import kotlinx.coroutines.ExperimentalCoroutinesApi
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.channels.ChannelResult

/** Logs `value ...`, `failed`, `closed`, or `closed` and the cause. */
fun logChannelResult(kind: String, result: ChannelResult<Any?>) {
    if (result.isSuccess) logEither(kind, result.getOrThrow(), null)
    else if (!result.isClosed) logName(kind, "failed")
    else if (result.exceptionOrNull() == null) logName(kind, "closed")
    else logName(kind, "closed ${describeCause(result.exceptionOrNull())}")
}

/** Logs those of empty, closed-for-send and closed-for-receive that hold, or `has-elements`. */
@OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)
fun logChannelState(kind: String, channel: Channel<*>) {
    val flags = (if (channel.isEmpty) ",empty" else "") + (if (channel.isClosedForSend) ",closed-for-send" else "") +
        (if (channel.isClosedForReceive) ",closed-for-receive" else "")
    logName(kind, if (flags == "") "has-elements" else flags.substring(1))
}
