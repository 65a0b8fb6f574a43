// needs: core safe threads
package kcts.cases.safe.threads

import kcts.*
import kcts.cases.safe.shared.*
import kotlin.coroutines.*

private fun resumeOnAnotherThread(continuation: Continuation<Any?>) =
    onThread("thread1") { logOutcome("resume") { continuation.resume(7) } }

// case: safe/later/continues-on-resumers-thread
fun continuesOnResumersThread() {
    start { park(it) }
    resumeOnAnotherThread(unpark())
}

// case: safe/inside/stays-on-callers-thread
fun staysOnCallersThread() = start { resumeOnAnotherThread(it) }
