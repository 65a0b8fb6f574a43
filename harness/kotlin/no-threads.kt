// needs: core !threads
// A platform with one thread.
package kcts

fun adoptMainThread() {}

fun threadName(): String = "main"

fun <T> locked(action: () -> T): T = action()
