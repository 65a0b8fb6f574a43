// needs: core
package kcts.cases.compiler.modules

import kcts.*
import kcts.cases.compiler.library.*

// case: compiler/modules/function
// tests: COMPILER-29 other-module
// steps: later 1; later 2; returns 22
fun functionCase() = everyWay { functionBody() }

private suspend fun functionBody(): Int = librarySum { later(it) } + 10

// case: compiler/modules/default-argument
// tests: COMPILER-29 default-arguments other-module
// steps: later 7; returns 8
fun defaultArgument() = everyWay { libraryIncrement { later(it) } }

// case: compiler/modules/inline-function
// tests: COMPILER-29 inline other-module
// steps: later 1; later 2; returns 22
fun inlineFunction() = everyWay { inlineFunctionBody() }

private suspend fun inlineFunctionBody(): Int = libraryInlineSum { later(it) } + 10

// case: compiler/modules/inline-function-with-a-point-of-its-own
// tests: COMPILER-29 inline other-module
// steps: later 1; later 2; later 1; later 2; returns 24
fun inlineFunctionWithAPointOfItsOwn() = everyWay { inlineFunctionWithAPointOfItsOwnBody() }

private suspend fun inlineFunctionWithAPointOfItsOwnBody(): Int = libraryInlineTwice { later(it) }

// case: compiler/modules/return-through-an-inlined-finally
// tests: COMPILER-29 inline other-module
// steps: later 1; later "close"; returns 1
// failing at 1: later "close"; throws boom
fun returnThroughAnInlinedFinally() = everyWay { returnThroughAnInlinedFinallyBody() }

private suspend fun returnThroughAnInlinedFinallyBody(): Int {
    libraryClosing({ later("close") }) { if (later(1) == 1) return 1 }
    return 2
}

// case: compiler/modules/crossinline-in-an-object
// tests: COMPILER-29 inheritance inline local-classes other-module
// steps: later 1; later 2; returns 103
fun crossinlineInAnObject() = everyWay { crossinlineInAnObjectBody() }

private suspend fun crossinlineInAnObjectBody(): Int = librarySource { later(1) + later(2) }.read()

// case: compiler/modules/crossinline-in-a-lambda
// tests: COMPILER-29 inline other-module
// steps: later 1; later 2; returns 12
fun crossinlineInALambda() = everyWay { crossinlineInALambdaBody() }

private suspend fun crossinlineInALambdaBody(): Int = libraryDeferred { later(it) }()

private class Fixed : LibrarySource {
    override suspend fun read(): Int = later(1)
}

// case: compiler/modules/interface-default
// tests: COMPILER-29 inheritance other-module
// steps: later 1; later 1; returns 11
fun interfaceDefault() = everyWay { Fixed().readTwo() }

private class Derived : LibraryBase({ later("base") }) {
    override suspend fun name(): String = super.name() + later("?")
}

// case: compiler/modules/super
// tests: COMPILER-29 inheritance other-module
// steps: later "base"; later "?"; returns "base!?"
fun superCase() = everyWay { Derived().name() }

// case: compiler/modules/value-class
// tests: COMPILER-29 other-module value-classes
// steps: later "a"; returns "a!"
fun valueClass() = everyWay { valueClassBody() }

private suspend fun valueClassBody(): String = libraryLabel { later("a") }.text

// case: compiler/modules/result
// tests: COMPILER-29 other-module result
// steps: later 1; returns 1
// failing at 1: returns -1
fun resultCase() = everyWay { resultBody() }

private suspend fun resultBody(): Int = libraryAttempt { later(1) }.getOrDefault(-1)

// case: compiler/modules/fun-interface-returns-a-result
// tests: COMPILER-29 fun-interfaces other-module result
// steps: later 1; returns 1
fun funInterfaceReturnsAResult() = everyWay { funInterfaceReturnsAResultBody() }

private suspend fun funInterfaceReturnsAResultBody(): Int {
    val attempt = LibraryAttempt { Result.success(later(1)) }
    return attempt.perform().getOrThrow()
}

// case: compiler/modules/unit-function-ends-in-a-call-with-a-value
// tests: COMPILER-29 other-module
// steps: later 1; returns "unit"
fun unitFunctionEndsInACallWithAValue() = everyWay { shown(libraryDiscard { later(1) }) }
