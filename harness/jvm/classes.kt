// Stands in for harness/kotlin/classes.kt. It knows exceptions by their classes, which may be
// renamed, and it sees each LinkageError that a twin logs, even as the cause of another exception.
package kcts

import kcts.jvm.reportLinkageErrorIn
import kotlinx.coroutines.TimeoutCancellationException
import kotlinx.coroutines.channels.ClosedReceiveChannelException
import kotlinx.coroutines.channels.ClosedSendChannelException

/** Those that the library has. */
private val libraryClasses: List<Pair<Class<*>, String>> = listOfNotNull(
    runCatching { TimeoutCancellationException::class.java to "TimeoutCancellationException" }.getOrNull(),
    runCatching { ClosedSendChannelException::class.java to "ClosedSendChannelException" }.getOrNull(),
    runCatching { ClosedReceiveChannelException::class.java to "ClosedReceiveChannelException" }.getOrNull(),
)

/** The name of its class, without the package. */
fun classOf(exception: Throwable): String {
    reportLinkageErrorIn(exception)
    return libraryClasses.firstOrNull { it.first.isInstance(exception) }?.second
        ?: exception.javaClass.name.substringAfterLast('.').substringAfterLast('$')
}
