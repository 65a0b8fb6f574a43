// needs: core context dispatchers jobs builders channels select
package kcts.cases.sweep

// case: sweep/select/rendezvous
fun selectRendezvous() = sweep { selectOperations() }

// case: sweep/select/buffered
fun selectBuffered() = sweep { selectOperations() }

// case: sweep/select/dropping
fun selectDropping() = sweep { selectOperations() }

// case: sweep/select/unbiased
fun selectUnbiasedAmong() = sweep { selectOperations() }

// case: sweep/select/before-it-runs
fun selectBeforeItRuns() = sweep { selectOperations() }

// case: sweep/select/throwing-callback
fun selectThrowingCallback() = sweep { selectOperations() }

// case: sweep/select/seen-from-outside
fun selectSeenFromOutside() = sweep { selectOperations() }

// case: sweep/select/several-before-they-run
fun selectSeveralBeforeTheyRun() = sweep { selectOperations() }
