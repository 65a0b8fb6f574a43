// needs: core equality
// Objects with an `equals` of their own.
package kcts

class Equatable(private val answer: () -> Boolean) {
    override fun equals(other: Any?): Boolean = answer()

    override fun hashCode(): Int = 0
}

/** Equals everything. */
fun liar(): Any = named("liar", Equatable { true })

/** Throws `compared` if it is asked. */
fun touchy(): Any = named("touchy", Equatable { throw failure("compared") })
