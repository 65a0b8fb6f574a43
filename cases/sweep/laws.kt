// needs: core context dispatchers jobs builders flows channels channel-flows merged-flows exceptions
package kcts.cases.sweep

// case: sweep/law/sequential
fun lawSequential() = sweep { Pipelines(this).sequentialOperators() }

// case: sweep/law/buffering
fun lawBuffering() {
    val queue = SweepQueue()
    sweep(queue) {
        with(Pipelines(this)) {
            sequentialOperators()
            bufferingOperators { SweepQueue(queue.tasks) }
        }
    }
}

// case: sweep/law/merging
fun lawMerging() = sweep {
    with(Pipelines(this)) {
        sequentialOperators()
        mergingOperators()
    }
}

// case: sweep/law/sequential-pairs
fun lawSequentialPairs() = sweep { Pipelines(this).sequentialOperators() }

// case: sweep/law/suppression
fun lawSuppression() = sweep { Pipelines(this).sequentialOperators() }
