// needs: core context
package kcts.cases.context.elements

import kcts.*
import kcts.cases.context.shared.*
import kotlin.coroutines.*

// case: context/get/empty-holds-nothing
fun emptyHoldsNothing() {
    val key = CaseKey()
    log("in-element", element("a", key)[key])
    log("in-empty", EmptyCoroutineContext[key])
}

// case: context/get/element-holds-itself
fun elementHoldsItself() = with(Elements()) { logKeys(b) }

// case: context/plus/joins-elements
fun joinsElements() = with(Elements()) { logKeys(a + b + c) }

// case: context/plus/right-side-wins
fun rightSideWins() = with(Elements()) { logKeys((a + b) + (a2 + c)) }

// case: context/plus/empty-adds-nothing
fun emptyAddsNothing() = with(Elements()) { logKeys(EmptyCoroutineContext + (a + b) + EmptyCoroutineContext) }

// case: context/plus/leaves-its-operands
fun leavesItsOperands() = with(Elements()) {
    val left = a + b
    val right = a2 + c
    left + right
    logKeys(left)
    logKeys(right)
}

// case: context/minus-key/first-added
fun firstAdded() = with(Elements()) { logKeys((a + b + c).minusKey(a.key)) }

// case: context/minus-key/in-the-middle
fun inTheMiddle() = with(Elements()) { logKeys((a + b + c).minusKey(b.key)) }

// case: context/minus-key/last-added
fun lastAdded() = with(Elements()) { logKeys((a + b + c).minusKey(c.key)) }

// case: context/minus-key/absent
fun minusKeyAbsent() = with(Elements()) { logKeys((a + b + c).minusKey(CaseKey())) }

// case: context/minus-key/does-not-uncover-replaced-element
fun doesNotUncoverReplacedElement() = with(Elements()) { logKeys((a + b + a2).minusKey(a.key)) }

// case: context/minus-key/leaves-its-operand
fun leavesItsOperand() = with(Elements()) {
    val context = a + b + c
    context.minusKey(b.key)
    logKeys(context)
}
