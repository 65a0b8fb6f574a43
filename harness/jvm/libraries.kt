// What the libraries on the class path are, and what they have.
package kcts.jvm

import java.lang.invoke.MethodHandles
import java.lang.invoke.MethodType
import java.net.URL
import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.CoroutineScope

val loader: ClassLoader = CaseState::class.java.classLoader

fun String.asWord() = replace(Regex("[\\s,]+"), "-")

/** The URL of the jar or folder from which the class is loaded, up to the class's own path. */
fun homeOf(className: String): String? {
    val path = className.replace('.', '/') + ".class"
    return loader.getResource(path)?.toString()?.removeSuffix(path)
}

/** From the jar that supplies the classes: another one on the class path may name another version. */
private fun kotlinxVersion(): String = runCatching {
    URL(homeOf(CoroutineScope::class.java.name) + "META-INF/kotlinx_coroutines_core.version").readText().trim()
}.getOrDefault("unknown")

fun loadedLibraries(): String = listOf(
    "kotlin-stdlib" to KotlinVersion.CURRENT.toString(),
    "kotlinx-coroutines" to kotlinxVersion(),
    "java" to System.getProperty("java.version"),
).joinToString(",") { (name, version) -> "$name:${version.asWord()}" }

/** An agent may replace the probes, and an optimiser may inline them or rename a frame's label. */
fun probesAreLive(): Boolean {
    val heard = HashSet<String>()
    installedProbes = Probes({ it.also { heard.add("created") } }, { heard.add("resumed") }, { heard.add("suspended") })
    runCatching {
        suspend {
            suspendCoroutineUninterceptedOrReturn<Unit> { frame ->
                setLabel(frame, 1)
                heard.add("label")
                COROUTINE_SUSPENDED
            }
            heard.clear()
        }.startCoroutine(Continuation(EmptyCoroutineContext) {})
    }
    installedProbes = null
    return "label" in heard && heard.size > 1
}

/**
 * What Links.java found: each case and capability with the numbers of its links, and each number
 * with its link. It is not in the twins' jar, since it is untrue of what an optimiser makes of that.
 */
private val links by lazy { readTable("kcts-links.txt").orEmpty() }
private val resolved = HashMap<String, Throwable?>()

/** Each link of the case or capability that does not resolve, and why. */
private fun failedLinks(key: String): List<Pair<List<String>, Throwable>> = links[key].orEmpty().mapNotNull { number ->
    val link = links.getValue(number)
    if (number !in resolved) resolved[number] = runCatching { resolve(link) }.exceptionOrNull()
    resolved[number]?.let { link to it }
}

/** The name of a class or member that the case or capability needs and the libraries lack, or null. */
fun firstLack(key: String): String? = failedLinks(key).firstNotNullOfOrNull { (link, error) ->
    val absent = generateSequence(error) { it.cause }.lastOrNull { it is ClassNotFoundException }
    val member = "${link[1]}.${link[2].removeSuffix("\$default")}"
    absent?.message?.asWord() ?: member.takeIf { error is NoSuchMethodException || error is NoSuchFieldException }
}

/** The error of a class that the case can come to, and that is there but does not load or verify. */
fun firstBrokenClass(id: String): Throwable? = failedLinks(id).firstNotNullOfOrNull { (_, error) ->
    generateSequence(error) { it.cause }.firstOrNull { it is VerifyError || it is ClassFormatError }
}

fun classesThatFailWith(error: LinkageError): List<String> =
    resolved.filterValues { "$it" == "$error" }.keys.map { links.getValue(it)[1] }

/** As the JVM would, but it runs nothing. */
private fun resolve(link: List<String>) {
    val (kind, ownerName, name, descriptor) = link
    val owner = Class.forName(ownerName, false, loader)
    val type = MethodType.fromMethodDescriptorString(descriptor, loader)
    val lookup = MethodHandles.publicLookup()
    when (kind) {
        "static" -> lookup.findStatic(owner, name, type)
        "virtual" -> lookup.findVirtual(owner, name, type)
        "new" -> lookup.findConstructor(owner, type)
        "static-field" -> lookup.findStaticGetter(owner, name, type.returnType())
        "field" -> lookup.findGetter(owner, name, type.returnType())
    }
}
