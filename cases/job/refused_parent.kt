// needs: core dispatchers timeouts builders blocking
package kcts.cases.job.refusedParent

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.refusing.*
import kcts.cases.job.shared.*
import kotlinx.coroutines.*

private suspend fun setTimeout() = withTimeout(1000) { log("body") }

// case: job/new/dispatcher-throws-inside-launch
fun newDispatcherThrowsInsideLaunch() =
    logOutcome("launch") { launchIn(refusedJob(), CoroutineStart.UNDISPATCHED) { log("body") } }

// case: job/new/dispatcher-throws-inside-run-blocking
fun newDispatcherThrowsInsideRunBlocking() = logOutcome("run-blocking") { runBlocking(refusedJob()) { log("body") } }

// case: job/new/dispatcher-throws-inside-with-timeout
fun newDispatcherThrowsInsideWithTimeout() = startLogged("start", refusedJob(), ::setTimeout)
