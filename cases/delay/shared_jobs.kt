// needs: core delay jobs
package kcts.cases.delay.shared

import kcts.*
import kotlinx.coroutines.*

fun stopJob(job: Job) = job.cancel(cancellation("stop"))
