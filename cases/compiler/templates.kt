// needs: core
package kcts.cases.compiler.templates

import kcts.*

// case: compiler/templates/parts-in-order
// tests: COMPILER-5
// steps: note 1; later 2; note 3; returns "<1|2|3>"
fun partsInOrder() = everyWay { partsInOrderBody() }

private suspend fun partsInOrderBody(): String = "<${note(1)}|${later(2)}|${note(3)}>"

// case: compiler/templates/every-part-suspends
// tests: COMPILER-5
// steps: later "a"; later true; later null; returns "atruenull"
fun everyPartSuspends() = everyWay { "${later("a")}${later(true)}${later(null)}" }

// case: compiler/templates/only-part
// tests: COMPILER-5
// steps: later 5000000000; returns "5000000000"
fun onlyPart() = everyWay { onlyPartBody() }

private suspend fun onlyPartBody(): String = "${later(5000000000L)}"

// case: compiler/templates/variable-changed-by-a-later-part
// tests: COMPILER-5
// steps: later 2; returns "1 2 2"
fun variableChangedByALaterPart() = everyWay { variableChangedByALaterPartBody() }

private suspend fun variableChangedByALaterPartBody(): String {
    var x = 1
    return "$x ${later(++x)} $x"
}

// case: compiler/templates/nested
// tests: COMPILER-5
// steps: note 1; later 2; later "(2)"; returns "1(2)"
fun nested() = everyWay { nestedBody() }

private suspend fun nestedBody(): String = "${note(1)}${later("(${later(2)})")}"

// case: compiler/templates/part-suspends-in-one-branch
// tests: COMPILER-5
// steps: note true; later 1; returns "a1b"
fun partSuspendsInOneBranch() = everyWay { partSuspendsInOneBranchBody() }

private suspend fun partSuspendsInOneBranchBody(): String = "a${if (note(true)) later(1) else 0}b"

// case: compiler/templates/char-stays-a-char
// tests: COMPILER-5 narrow-primitives
// steps: later 1; later c; returns "a1c"
fun charStaysAChar() = everyWay { charStaysACharBody() }

private suspend fun charStaysACharBody(): String {
    val letter: Char = 'a'
    return "$letter${later(1)}${later('c')}"
}

// case: compiler/templates/concatenation
// tests: COMPILER-3
// steps: note "a"; later 1; note 2; returns "a12"
fun concatenation() = everyWay { concatenationBody() }

private suspend fun concatenationBody(): String = note("a") + later(1) + note(2)

// case: compiler/templates/concatenation-onto-null
// tests: COMPILER-3
// steps: later null; later "a"; returns "nulla"
fun concatenationOntoNull() = everyWay { concatenationOntoNullBody() }

private suspend fun concatenationOntoNullBody(): String = later<String?>(null) + later("a")

// case: compiler/templates/builder-chain
// tests: COMPILER-1
// steps: later 1; later "b"; returns "a1b"
fun builderChain() = everyWay { builderChainBody() }

private suspend fun builderChainBody(): String = StringBuilder("a").append(later(1)).append(later("b")).toString()
