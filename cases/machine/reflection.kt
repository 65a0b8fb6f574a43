// needs: core probes
package kcts.cases.machine.reflection

import kcts.*
import kotlin.coroutines.Continuation

fun corruptAndPark(frame: Continuation<Any?>): Any {
    setLabel(frame, 7)
    return park(frame)
}
