// needs: core context dispatchers jobs deferred builders select
package kcts.cases.select.latecomers

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.selects.*

private fun endBoth(firstOutcome: Result<Int>, secondOutcome: Result<Int>) {
    val first = CompletableDeferred<Int>()
    val second = CompletableDeferred<Int>()
    calls("select") {
        select<Any?> {
            first.onAwait { it }
            second.onAwait { log("wrong") }
        }
    }
    first.completeWith(firstOutcome)
    second.completeWith(secondOutcome)
    runAll()
}

// case: select/latecomers/second-outcome-changes-nothing
fun secondOutcomeChangesNothing() {
    endBoth(Result.success(1), Result.success(2))
    endBoth(Result.success(1), Result.failure(failure("late")))
    endBoth(Result.failure(failure("early")), Result.success(2))
    endBoth(Result.failure(failure("first")), Result.failure(failure("second")))
}
