// needs: core probes
package kcts

import kotlin.coroutines.Continuation

class Probes(
    val created: (Continuation<Any?>) -> Continuation<Any?>,
    val resumed: (Continuation<*>) -> Unit,
    val suspended: (Continuation<*>) -> Unit,
)

/** What DebugProbes.kt calls. A case that sets it puts null back. */
@Volatile
var installedProbes: Probes? = null

/** Like the probes, this reaches into the frames of Kotlin/JVM. */
fun setLabel(frame: Continuation<*>, label: Int) =
    frame.javaClass.getDeclaredField("label").apply { isAccessible = true }.setInt(frame, label)
