// needs: core
package kcts.cases.compiler.try_values

import kcts.*

// case: compiler/try-values/of-the-body-or-the-handler
// tests: COMPILER-11
// steps: later 1; returns 11
// failing at 1: returns 12
fun ofTheBodyOrTheHandler() = everyWay { ofTheBodyOrTheHandlerBody() }

private suspend fun ofTheBodyOrTheHandlerBody(): Int {
    val x = try { later(1) } catch (e: Throwable) { 2 }
    return x + 10
}

// case: compiler/try-values/of-a-handler-that-suspends
// tests: COMPILER-11
// steps: later 2; returns 12
fun ofAHandlerThatSuspends() = everyWay { ofAHandlerThatSuspendsBody() }

private suspend fun ofAHandlerThatSuspendsBody(): Int {
    val x = try { throw failure("own") } catch (e: Throwable) { later(2) }
    return x + 10
}

// case: compiler/try-values/assigned-to-a-variable
// tests: COMPILER-11
// steps: later 1; returns 1
// failing at 1: returns 2
fun assignedToAVariable() = everyWay { assignedToAVariableBody() }

private suspend fun assignedToAVariableBody(): Int {
    var x = 0
    x = try { later(1) } catch (e: Throwable) { 2 }
    return x
}

// case: compiler/try-values/with-an-operand-pending
// tests: COMPILER-11
// steps: note 10; later 1; returns 9
// failing at 1: returns 8
fun withAnOperandPending() = everyWay { withAnOperandPendingBody() }

private suspend fun withAnOperandPendingBody(): Int = note(10) - try { later(1) } catch (e: Throwable) { 2 }

// case: compiler/try-values/is-pending-itself
// tests: COMPILER-11
// steps: note 10; later 1; returns 9
fun isPendingItself() = everyWay { isPendingItselfBody() }

private suspend fun isPendingItselfBody(): Int = (try { note(10) } catch (e: Throwable) { 20 }) - later(1)

// case: compiler/try-values/two-as-operands
// tests: COMPILER-11
// steps: later 1; later 2; returns 12
// failing at 1: later 2; returns 82
// failing at 2: returns 19
fun twoAsOperands() = everyWay {
    (try { later(1) } catch (e: Throwable) { 8 }) * 10 + try { later(2) } catch (e: Throwable) { 9 }
}

// case: compiler/try-values/as-a-condition
// tests: COMPILER-11
// steps: later true; returns "yes"
// failing at 1: returns "no"
fun asACondition() = everyWay { asAConditionBody() }

private suspend fun asAConditionBody(): String = if (try { later(true) } catch (e: Throwable) { false }) "yes" else "no"

// case: compiler/try-values/as-a-loop-condition
// tests: COMPILER-11
// steps: later 1; later 2; returns 2
// failing at 1: returns 1
// failing at 2: returns 2
fun asALoopCondition() = everyWay { asALoopConditionBody() }

private suspend fun asALoopConditionBody(): Int {
    var i = 0
    while (try { later(++i) < 2 } catch (e: Throwable) { false }) {
    }
    return i
}

// case: compiler/try-values/of-different-types
// tests: COMPILER-11
// steps: later 1; returns 1
// failing at 1: returns "failed"
fun ofDifferentTypes() = everyWay { ofDifferentTypesBody() }

private suspend fun ofDifferentTypesBody(): Any {
    val x: Any = try { later(1) } catch (e: Throwable) { "failed" }
    return x
}

// case: compiler/try-values/finally-does-not-give-it
// tests: COMPILER-11
// steps: later 1; later 2; returns 1
// failing at 1: later 2; throws boom
fun finallyDoesNotGiveIt() = everyWay { finallyDoesNotGiveItBody() }

private suspend fun finallyDoesNotGiveItBody(): Int {
    val x = try { later(1) } finally { later(2) }
    return x
}

// case: compiler/try-values/wide-one-waits-for-finally
// tests: COMPILER-11
// steps: note 1; note 5000000000; later 2; returns 5000000001
fun wideOneWaitsForFinally() = everyWay { wideOneWaitsForFinallyBody() }

private suspend fun wideOneWaitsForFinallyBody(): Long = note(1L) + try { note(5000000000L) } finally { later(2) }

// case: compiler/try-values/of-the-handler-waits-for-finally
// tests: COMPILER-11
// steps: later 1; later 3; returns 1
// failing at 1: later 3; returns 2
fun ofTheHandlerWaitsForFinally() = everyWay { ofTheHandlerWaitsForFinallyBody() }

private suspend fun ofTheHandlerWaitsForFinallyBody(): Int {
    return try { later(1) } catch (e: Throwable) { 2 } finally { later(3) }
}
