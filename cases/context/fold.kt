// needs: core context
package kcts.cases.context.fold

import kcts.*
import kcts.cases.context.shared.*
import kotlin.coroutines.*

private fun combined() = with(Elements()) { (a + b) + (a2 + c) }

private fun count(context: CoroutineContext, throwAt: Int? = null) = logResult("fold") {
    context.fold(10) { soFar, _ ->
        log("operation", soFar)
        if (soFar == throwAt) throw failure("boom")
        soFar + 1
    }
}

// case: context/fold/empty-gives-initial
fun emptyGivesInitial() = count(EmptyCoroutineContext)

// case: context/fold/once-for-each-key
fun onceForEachKey() = count(combined())

// case: context/fold/ends-at-an-exception
fun endsAtAnException() = count(combined(), throwAt = 11)
