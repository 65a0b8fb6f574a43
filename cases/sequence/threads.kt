// needs: core sequences threads
package kcts.cases.sequence.threads

import kcts.*
import kcts.cases.sequence.shared.*

// case: sequence/yield/runs-on-consumers-thread
fun runsOnConsumersThread() {
    val iterator = iterator(oneTwo)
    onThread("thread1") { consume(iterator, NEXT) }
    consume(iterator, NEXT)
}
