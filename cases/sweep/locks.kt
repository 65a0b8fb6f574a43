// needs: core dispatchers jobs builders mutex semaphore
package kcts.cases.sweep

// case: sweep/sync/mutex
fun syncMutex() = sweep { mutexOperations() }

// case: sweep/sync/mutex-before-the-waiter-runs
fun syncMutexBeforeTheWaiterRuns() = sweep { mutexOperations() }

// case: sweep/sync/semaphore
fun syncSemaphore() = sweep { semaphoreOperations() }

// case: sweep/sync/semaphore-before-the-waiter-runs
fun syncSemaphoreBeforeTheWaiterRuns() = sweep { semaphoreOperations() }

// case: sweep/sync/mutex-with-a-long-queue
fun syncMutexWithALongQueue() = sweep { mutexOperations() }

// case: sweep/sync/semaphore-with-a-long-queue
fun syncSemaphoreWithALongQueue() = sweep { semaphoreOperations() }
