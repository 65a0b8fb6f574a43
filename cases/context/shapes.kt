// needs: core context interception
package kcts.cases.context.shapes

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.CoroutineContext.Element

/** A context, and the elements that it should hold. */
private class Shape(val context: CoroutineContext, val held: List<Element>) {
    fun elementOf(key: CoroutineContext.Key<*>): Element? = held.firstOrNull { it.key === key }

    fun isRight(keys: List<CoroutineContext.Key<*>>): Boolean {
        val visited = context.fold(listOf<Element>()) { before, element -> before + element }
        return keys.all { context[it] === elementOf(it) } && visited.size == held.size && visited.containsAll(held)
    }

    operator fun plus(right: Shape) =
        Shape(context + right.context, held.filter { right.elementOf(it.key) == null } + right.held)

    operator fun minus(key: CoroutineContext.Key<*>) = Shape(context.minusKey(key), held.filter { it.key !== key })
}

/** Each shape is an earlier one and one more element. */
private fun shapesOf(elements: List<Element>): List<Shape> {
    val shapes = mutableListOf(Shape(EmptyCoroutineContext, listOf()))
    var from = 0
    while (shapes.size < 41) {
        val shorter = shapes[from++]
        for (element in elements) if (element !in shorter.held) shapes.add(shorter + Shape(element, listOf(element)))
    }
    return shapes
}

private fun combineAll(leftLast: Element, rightLast: Element) {
    val plainKeys = List(3) { CaseKey() }
    val keys = plainKeys + leftLast.key
    val lefts = shapesOf(plainKeys.map { element("element", it) } + leftLast)
    val rights = shapesOf(plainKeys.map { element("element", it) } + rightLast)
    val sums = lefts.flatMap { left -> rights.map { left + it } }
    val differences = sums.mapIndexed { i, sum -> sum - keys[i % keys.size] }
    log("sums", sums.count { it.isRight(keys) })
    log("differences", differences.count { it.isRight(keys) })
    log("unchanged", lefts.indices.count { lefts[it].isRight(keys) && rights[it].isRight(keys) })
}

// case: context/shapes/of-plain-elements
fun ofPlainElements() {
    val key = CaseKey()
    combineAll(element("element", key), element("element", key))
}

// case: context/shapes/with-interceptors
fun withInterceptors() = combineAll(interceptor({ it }, {}), interceptor({ it }, {}))
