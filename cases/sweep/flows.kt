// needs: core dispatchers jobs builders lists flows shared-flows state-flows
package kcts.cases.sweep

// case: sweep/shared/unbuffered
fun sharedUnbuffered() = sweep { sharedFlowOperations() }

// case: sweep/shared/unbuffered-with-cancelled-emitters
fun sharedUnbufferedWithCancelledEmitters() = sweep { sharedFlowOperations() }

// case: sweep/shared/replay
fun sharedReplay() = sweep { sharedFlowOperations() }

// case: sweep/shared/extra-buffer
fun sharedExtraBuffer() = sweep { sharedFlowOperations() }

// case: sweep/shared/dropping
fun sharedDropping() = sweep { sharedFlowOperations() }

// case: sweep/shared/growing
fun sharedGrowing() = sweep { sharedFlowOperations() }

// case: sweep/shared/after-a-jam
fun sharedAfterAJam() = sweep { sharedFlowOperations() }

// case: sweep/shared/before-the-subscriber-runs
fun sharedBeforeTheSubscriberRuns() = sweep { sharedFlowOperations() }

// case: sweep/state/value
fun stateValue() = sweep { stateFlowOperations() }

// case: sweep/state/before-the-subscriber-runs
fun stateBeforeTheSubscriberRuns() = sweep { stateFlowOperations() }
