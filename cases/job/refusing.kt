// needs: core dispatchers jobs builders
package kcts.cases.job.refusing

import kcts.*
import kcts.cases.job.parked.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

class RefusingDispatcher : CoroutineDispatcher() {
    override fun dispatch(context: CoroutineContext, block: Runnable) = throw failure("refused")
}

fun refusedJob(): Job = asyncIn(RefusingDispatcher(), CoroutineStart.LAZY) { log("body") }
