// needs: core context
package kcts

import kotlin.coroutines.CoroutineContext

class CaseKey : CoroutineContext.Key<CaseElement>

class CaseElement(override val key: CaseKey) : CoroutineContext.Element

/** A named element that equals only itself. */
fun element(name: String, key: CaseKey): CaseElement = named(name, CaseElement(key))
