// needs: core
package kcts.cases.compiler.main_function

import kcts.*

private suspend fun twice(value: Int) = note(value) * 2

// case: compiler/main/runs-without-suspending
// tests: COMPILER-32 suspend-main
// log: note 1; note 2
suspend fun runsWithoutSuspending() {
    note(twice(1))
}
