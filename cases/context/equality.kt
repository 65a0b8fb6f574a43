// needs: core context
package kcts.cases.context.equality

import kcts.*
import kcts.cases.context.shared.*
import kotlin.coroutines.*

// case: context/equality/ignores-order
fun ignoresOrder() = with(Elements()) { log("equal", a + b + c == c + a + b) }

// case: context/equality/compares-every-element
fun comparesEveryElement() = with(Elements()) {
    val context = a + b
    log("same-elements", context == a + b)
    log("first-differs", context == a2 + b)
    log("last-differs", context == a + c)
}

// case: context/equality/part-is-not-the-whole
fun partIsNotTheWhole() = with(Elements()) {
    val part = a + b
    val whole = part + c
    log("part-whole", part == whole)
    log("whole-part", whole == part)
    log("element-whole", c == whole)
    log("whole-empty", whole == EmptyCoroutineContext)
}

// case: context/identity/no-change-gives-same-object
fun noChangeGivesSameObject() = with(Elements()) {
    val context = named("ab", a + b)
    log("plus-empty", context + EmptyCoroutineContext)
    log("empty-plus", EmptyCoroutineContext + context)
    log("minus-absent", context.minusKey(c.key))
}

// case: context/identity/shrinks-to-element-or-empty
fun shrinksToElementOrEmpty() = with(Elements()) {
    val empty = named("empty", EmptyCoroutineContext)
    log("a-plus-a2", a + a2)
    log("ab-minus-a", (a + b).minusKey(a.key))
    log("ab-minus-b", (a + b).minusKey(b.key))
    log("a-minus-a", a.minusKey(a.key))
    log("empty-minus-a", empty.minusKey(a.key))
}
