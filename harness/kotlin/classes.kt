// needs: core
// The JVM kit, whose classes may be renamed, has harness/jvm/classes.kt in place of this file.
package kcts

/** The name of its class, without the package. */
fun classOf(exception: Throwable): String {
    var name = ""
    for (c in exception.toString()) {
        if (c == ':') return name
        if (c == '.' || c == '$') name = "" else name += c
    }
    return name
}
