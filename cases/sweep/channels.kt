// needs: core context dispatchers jobs builders channels
package kcts.cases.sweep

// case: sweep/channel/rendezvous
fun channelRendezvous() = sweep { channelOperations() }

// case: sweep/channel/buffer-of-one
fun channelBufferOfOne() = sweep { channelOperations() }

// case: sweep/channel/larger-buffers
fun channelLargerBuffers() = sweep { channelOperations() }

// case: sweep/channel/unlimited
fun channelUnlimited() = sweep { channelOperations() }

// case: sweep/channel/drop-oldest
fun channelDropOldest() = sweep { channelOperations() }

// case: sweep/channel/drop-latest
fun channelDropLatest() = sweep { channelOperations() }

// case: sweep/channel/iterators
fun channelIterators() = sweep { channelOperations() }

// case: sweep/channel/throwing-callback
fun channelThrowingCallback() = sweep { channelOperations() }

// case: sweep/channel/throwing-blocks
fun channelThrowingBlocks() = sweep { channelOperations() }

// case: sweep/channel/before-the-waiter-runs
fun channelBeforeTheWaiterRuns() = sweep { channelOperations() }

// case: sweep/channel/long-queues
fun channelLongQueues() = sweep { channelOperations() }
