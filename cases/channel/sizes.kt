// needs: core channels
package kcts.cases.channel.sizes

import kcts.*
import kotlinx.coroutines.channels.*

/** Offers 1, 2, 3 and so on, and then takes elements for as long as each is one more than the last. */
private fun fillAndDrain(capacity: Int, overflow: BufferOverflow, offers: Int) {
    val channel = Channel<Int>(capacity, overflow)
    var accepted = 0
    for (i in 1..offers) if (channel.trySend(i).isSuccess) accepted += 1
    log("accepted", accepted)

    var first = 0
    var last = 0
    var result = channel.tryReceive()
    while (result.isSuccess && (last == 0 || result.getOrThrow() == last + 1)) {
        last = result.getOrThrow()
        if (first == 0) first = last
        result = channel.tryReceive()
    }
    log("first", first)
    log("last", last)
    logChannelResult("then", result)
}

// case: channel/sizes/buffer-past-sixteen-bits
fun bufferPastSixteenBits() = fillAndDrain(66000, BufferOverflow.SUSPEND, 66002)

// case: channel/sizes/unlimited-past-sixteen-bits
fun unlimitedPastSixteenBits() = fillAndDrain(Channel.UNLIMITED, BufferOverflow.SUSPEND, 66000)

// case: channel/sizes/unlimited-never-drops-the-oldest
fun unlimitedNeverDropsTheOldest() = fillAndDrain(Channel.UNLIMITED, BufferOverflow.DROP_OLDEST, 1100)

// case: channel/sizes/unlimited-never-drops-the-latest
fun unlimitedNeverDropsTheLatest() = fillAndDrain(Channel.UNLIMITED, BufferOverflow.DROP_LATEST, 1100)

// case: channel/sizes/large-buffer-drops-the-oldest
fun largeBufferDropsTheOldest() = fillAndDrain(300, BufferOverflow.DROP_OLDEST, 1100)

// case: channel/sizes/large-buffer-drops-the-latest
fun largeBufferDropsTheLatest() = fillAndDrain(300, BufferOverflow.DROP_LATEST, 1100)

// case: channel/sizes/greatest-capacity-is-safe
fun greatestCapacityIsSafe() = fillAndDrain(Channel.UNLIMITED - 1, BufferOverflow.SUSPEND, 100)

// case: channel/sizes/greatest-dropping-capacity-is-safe
fun greatestDroppingCapacityIsSafe() = fillAndDrain(Channel.UNLIMITED - 1, BufferOverflow.DROP_OLDEST, 100)
