// needs: core
package kcts.cases.compiler.arguments

import kcts.*

private fun join(a: Int, b: Int, c: Int): String = "$a$b$c"

// case: compiler/arguments/between-two-others
// tests: COMPILER-1
// steps: note 1; later 2; note 3; returns "123"
fun between() = everyWay { join(note(1), later(2), note(3)) }

// case: compiler/arguments/all-suspend
// tests: COMPILER-1
// steps: later 1; later 2; later 3; returns "123"
fun allSuspend() = everyWay { join(later(1), later(2), later(3)) }

// case: compiler/arguments/variable-changed-by-a-later-one
// tests: COMPILER-1
// steps: later 2; returns "122"
fun variableChanged() = everyWay {
    var x = 1
    join(x, later(++x), x)
}
