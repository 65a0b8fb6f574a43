// needs: core context subkeys
@file:OptIn(ExperimentalStdlibApi::class)
@file:Suppress("DEPRECATION")

package kcts.cases.context.subkeys

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.CoroutineContext.Element
import kotlin.coroutines.CoroutineContext.Key

class BaseKey : Key<Element>

class Subkey(base: Key<Element>, accepts: (Element) -> Boolean) :
    AbstractCoroutineContextKey<Element, Element>(base, { if (accepts(it)) it else null })

class PolymorphicElement(override val key: Key<*>) : Element {
    override fun <E : Element> get(key: Key<E>): E? = getPolymorphicElement(key)

    override fun minusKey(key: Key<*>): CoroutineContext = minusPolymorphicKey(key)
}

class Family {
    val base = BaseKey()
    val special = named("special", PolymorphicElement(base))
    val plain = named("plain", PolymorphicElement(base))
    val narrow = Subkey(Subkey(base) { true }) { it === special }
    val other = element("other", CaseKey())
}

// case: context/subkeys/get-asks-the-subkey
fun getAsksTheSubkey() = with(Family()) {
    log("accepted", special[narrow])
    log("refused", plain[narrow])
    log("combined", (special + other)[narrow])
    log("foreign", special[Subkey(BaseKey()) { true }])
}

// case: context/subkeys/minus-key-asks-the-subkey
fun minusKeyAsksTheSubkey() = with(Family()) {
    log("accepted", (special + other).minusKey(narrow))
    log("refused", plain.minusKey(narrow))
    log("alone", special.minusKey(narrow)[base])
}

// case: context/subkeys/one-element-of-a-family
fun oneElementOfAFamily() = with(Family()) {
    val context = special + other + plain
    log("base", context[base])
    log("narrow", context[narrow])
}
