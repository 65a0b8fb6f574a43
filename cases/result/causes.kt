// needs: core exceptions
package kcts.cases.result.causes

import kcts.*
import kcts.cases.result.*
import kotlin.coroutines.*

// case: result/exception/keeps-its-causes
fun chainOfCauses() {
    val middle = named("middle", Throwable("middle", failure("root")))
    val outer = named("outer", Throwable("outer", middle))
    passThrough(Result.failure(outer))
    log("cause", outer.cause)
    log("cause", outer.cause?.cause)
    log("cause", outer.cause?.cause?.cause)
    log("suppressed", outer.suppressedExceptions.getOrNull(0))
}
