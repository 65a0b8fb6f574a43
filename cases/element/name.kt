// needs: core context dispatchers jobs builders naming
package kcts.cases.element.name

import kcts.*
import kotlinx.coroutines.*

// case: element/name/is-inherited-and-replaced
fun isInheritedAndReplaced() {
    calls("outer", scopeOf() + CoroutineName("outer")) {
        launch(start = CoroutineStart.UNDISPATCHED) {
            logEnding("child") { currentCoroutineContext()[CoroutineName]?.name == "outer" }
        }
        withContext(CoroutineName("inner")) {
            logEnding("inner") { currentCoroutineContext()[CoroutineName]?.name == "inner" }
            logEnding("hidden") { currentCoroutineContext()[CoroutineName]?.name == "outer" }
        }
        currentCoroutineContext()[CoroutineName]?.name == "outer"
    }
    runAll()
}
