// needs: core
// Outcomes in which one cancellation is as good as another.
package kcts

fun isPlainCancellation(exception: Throwable?): Boolean =
    exception != null && kindOf(exception) == "CancellationException"

fun describeCause(cause: Throwable?): String = if (isPlainCancellation(cause)) "cancelled" else describe(cause)

fun logCause(kind: String, cause: Throwable?) = logName(kind, describeCause(cause))

/** Logs `value ...`, `cancelled` or `thrown ...`. It is inline, so a twin may suspend in it. */
inline fun logEnding(kind: String, call: () -> Any?) {
    var returned: Any? = null
    var thrown: Throwable? = null
    try {
        returned = call.invoke()
    } catch (e: Throwable) {
        thrown = e
    }
    if (isPlainCancellation(thrown)) logName(kind, "cancelled") else logEither(kind, returned, thrown)
}
