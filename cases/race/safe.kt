// needs: core safe threads
package kcts.cases.race.safe

import kcts.*
import kcts.cases.race.shared.*
import kotlin.coroutines.*

// case: race/safe/resume-against-suspension
fun safeResumeAgainstSuspension() = resumeAgainstSuspension { block -> suspendCoroutine(block) }

// case: race/safe/resume-against-resume
fun safeResumeAgainstResume() = race {
    logResult("start", startRacer { suspendCoroutine<Any?> { park(it) } })
    resumeOnBothThreads(unpark())
}

// case: race/safe/resume-against-resume-in-the-block
fun safeResumeAgainstResumeInTheBlock() = race {
    logResult("start", startRacer { suspendCoroutine<Any?> { resumeOnBothThreads(it) } })
}
