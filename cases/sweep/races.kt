// needs: core context threads dispatchers jobs deferred builders lists channels select mutex semaphore flows shared-flows state-flows
package kcts.cases.sweep

// case: sweep/race/rendezvous
fun raceRendezvous() = racingSweep { channelOperations() }

// case: sweep/race/buffered
fun raceBuffered() = racingSweep { channelOperations() }

// case: sweep/race/looks
fun raceLooks() = racingSweep { channelOperations() }

// case: sweep/race/freed-slot-against-cancel
fun raceFreedSlot() = racingSweep { channelOperations() }

// case: sweep/race/dropping
fun raceDropping() = racingSweep { channelOperations() }

// case: sweep/race/select
fun raceSelect() = racingSweep { selectOperations() }

// case: sweep/race/mutex
fun raceMutex() = racingSweep { mutexOperations() }

// case: sweep/race/semaphore
fun raceSemaphore() = racingSweep { semaphoreOperations() }

// case: sweep/race/shared
fun raceShared() = racingSweep { sharedFlowOperations() }

// case: sweep/race/state
fun raceState() = racingSweep { stateFlowOperations() }

// case: sweep/race/jobs
fun raceJobs() = racingSweep { jobOperations() }
