// needs: core context interception subkeys
@file:OptIn(ExperimentalStdlibApi::class)
@file:Suppress("DEPRECATION")

package kcts.cases.context.interceptorSubkeys

import kcts.*
import kcts.cases.context.shared.*
import kotlin.coroutines.*

private class Subkey(accepts: Boolean) : AbstractCoroutineContextKey<ContinuationInterceptor, ContinuationInterceptor>(
    ContinuationInterceptor,
    { if (accepts) it as ContinuationInterceptor else null },
)

// case: context/subkeys/interceptor-is-polymorphic
fun interceptorIsPolymorphic() = with(Elements()) {
    val accepting = Subkey(accepts = true)
    val refusing = Subkey(accepts = false)
    val context = named("interceptor", interceptor({ it }, {})) + a
    log("accepted", context[accepting])
    log("refused", context[refusing])
    log("absent", a[accepting])
    log("minus-refused", context.minusKey(refusing)[ContinuationInterceptor])
    logOrder(context.minusKey(accepting))
}
