// needs: core
package kcts.selftest.ways

import kcts.*

// case: self-test/ways
// tests: without-machine
// steps: note 1; note "text"; note null; note unit; note 2.5; later 2; later "last"; returns "last"
fun ways() = everyWay {
    note(1)
    note("text")
    note(null)
    note(Unit)
    note(2.5)
    later(2)
    later("last")
}
