// needs: core context
package kcts.cases.context.order

import kcts.*
import kcts.cases.context.shared.*

// case: context/order/as-added
fun asAdded() = with(Elements()) { logOrder(c + (a + b)) }

// case: context/order/replacement-goes-last
fun replacementGoesLast() = with(Elements()) { logOrder(a + b + a2) }

// case: context/order/element-added-again-goes-last
fun elementAddedAgainGoesLast() = with(Elements()) { logOrder(a + b + a) }

// case: context/order/kept-by-minus-key
fun keptByMinusKey() = with(Elements()) { logOrder((a + b + c).minusKey(a.key)) }
