// needs: core dispatchers jobs builders mutex
package kcts.cases.sweep

import kotlinx.coroutines.sync.*

/** A move's argument is its owner: 1, 2, or 0 for none. */
fun Player.mutexOperations() {
    lateinit var mutex: Mutex
    val owners = listOf(null, Any(), Any())
    makes("mutex") { mutex = Mutex() }
    makes("locked-mutex") { mutex = Mutex(locked = true) }
    calls("lock") { mutex.lock(owners[a]) }
    acts("try-lock") { mutex.tryLock(owners[a]) }
    calls("with-lock") {
        mutex.withLock(owners[a]) {
            tell(Told("began"))
            hold()
        }
    }
    acts("unlock") { mutex.unlock(owners[a]) }
    acts("is-locked") { mutex.isLocked }
    acts("holds-lock") { mutex.holdsLock(owners[a]!!) }
}
