// needs: core jobs
package kcts

import kotlinx.coroutines.CoroutineExceptionHandler
import kotlinx.coroutines.Job

/** Logs those of active, completed and cancelled that hold, joined by commas, or `none`. */
fun logJobState(kind: String, job: Job) = logFlags(kind, job.isActive, job.isCompleted, job.isCancelled)

fun loggingHandler(kind: String) = CoroutineExceptionHandler { _, exception -> log(kind, exception) }
