// needs: core threads
package kcts.cases.frame.threads

import kcts.*
import kcts.cases.frame.*
import kotlin.coroutines.*

private suspend fun inner(): Any? = pause().also { log("inner", it) }

// case: frame/threads/chain-follows-each-resumer
fun followsEachResumer() {
    start {
        log("outer", inner())
        log("outer", pause())
        throw failure("boom")
    }
    onThread("thread1") { resumeParked(Result.success(1)) }
    onThread("thread2") { resumeParked(Result.success(2)) }
}
