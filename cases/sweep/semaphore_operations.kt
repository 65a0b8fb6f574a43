// needs: core dispatchers jobs builders semaphore
package kcts.cases.sweep

import kotlinx.coroutines.sync.*

fun Player.semaphoreOperations() {
    lateinit var semaphore: Semaphore
    makes("semaphore") { semaphore = Semaphore(a, b) }
    calls("acquire") { semaphore.acquire() }
    acts("try-acquire") { semaphore.tryAcquire() }
    calls("with-permit") {
        semaphore.withPermit {
            tell(Told("began"))
            hold()
        }
    }
    acts("release") { semaphore.release() }
    acts("available-permits") { semaphore.availablePermits }
}
