// needs: core
package kcts.selftest.log

import kcts.*
import kotlin.coroutines.cancellation.CancellationException

class Plain

// case: self-test/log
// tests: all
// log: bare; name word; value null; value unit; value true; value -1; value 5000000000; value "text"
// log: value first; value object#1; value object#1; value object#2
// log: value boom; value Throwable#1; value IllegalStateException#2; value IllegalArgumentException#3
// log: value NoSuchElementException#4; value CancellationException#5; value copy-of-boom; uncaught boom
fun logs() {
    log("bare")
    logName("name", "word")
    log("value", null)
    log("value", Unit)
    log("value", true)
    log("value", -1)
    log("value", 5000000000L)
    log("value", "text")

    val plain = Plain()
    log("value", named("first", Plain()))
    log("value", plain)
    log("value", plain)
    log("value", Plain())

    val boom = failure("boom")
    log("value", boom)
    log("value", RuntimeException("two\nlines"))
    log("value", IllegalStateException())
    log("value", IllegalArgumentException())
    log("value", NoSuchElementException())
    log("value", CancellationException("cancelled"))
    log("value", RuntimeException("boom", boom))
    throw boom
}
