// needs: core threads
package kcts.selftest.threads

import kcts.*

private fun raise() {
    throw failure("boom")
}

// case: self-test/threads
// tests: with-machine
// log: locked 1; thread1: same false; same true; signalling; thread2: signalled; thread2: uncaught boom; joined
fun threads() {
    log("locked", locked { locked { 1 } })
    val main = threadId()
    onThread("thread1") { log("same", threadId() == main) }
    log("same", threadId() == main)

    val waiter = spawn("thread2") {
        signal("started")
        awaitSignal("go")
        log("signalled")
        raise()
    }
    awaitSignal("started")
    log("signalling")
    signal("go")
    waiter.join()
    awaitSignal("go")
    log("joined")
}
