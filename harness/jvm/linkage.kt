// Tells the runner of a LinkageError, and of the class and the jar that it is about.
package kcts.jvm

import java.lang.management.ManagementFactory
import kcts.*

private val CLASS_NAME = Regex("[\\w$]+(?:[./][\\w$]+)+")

/** How the JVM recalls the error that once kept a class from being initialised. */
private val RECALLED = Regex("""^Exception java\.lang\.((?:Verify|ClassFormat|NoSuch|NoClassDef)\w*Error: .*?)(?: \[in thread .*)?$""")

/** The state of the case, or of the race's round, whose error has been told. */
private var toldOf: CaseState? = null

private fun isOfTheJvm(className: String) =
    className.startsWith("java.") || homeOf(className)?.startsWith("jrt:") == true

private fun fileName(path: String) = path.trimEnd('!', '/').substringAfterLast('/').substringAfterLast('\\')

/** The first of these that is a class in a jar, as "CLASS, of JAR". */
private fun firstInAJar(names: Sequence<String>): String? =
    names.firstOrNull { homeOf(it) != null && !isOfTheJvm(it) }?.let { "$it, of ${fileName(homeOf(it)!!)}" }

/** The class that the message names, or that fails alike when it is loaded; or else the one in which it was thrown. */
private fun subjectOf(error: LinkageError): String? {
    val named = CLASS_NAME.findAll(error.message.orEmpty().substringAfter("Location:"))
        .map { it.value.replace('/', '.') }.flatMap { sequenceOf(it, it.substringBeforeLast('.')) }
    val thrower = firstInAJar(error.stackTrace.asSequence().map { it.className })
    return firstInAJar(named + classesThatFailWith(error))
        ?: if (error is ClassFormatError && thrower != null) "a class that is loaded for $thrower" else thrower
}

private fun whose(error: LinkageError): String {
    val subject = subjectOf(error)?.let { "; in $it" }.orEmpty()
    val options = runCatching { ManagementFactory.getRuntimeMXBean().inputArguments }.getOrDefault(emptyList())
    val agents = options.filter { it.startsWith("-javaagent:") }.map { fileName(it.substringAfter(':').substringBefore('=')) }
    return if (agents.isEmpty()) subject else "$subject, under ${agents.joinToString(" and ")}"
}

fun reportLinkageErrorIn(exception: Throwable) {
    if (locked { toldOf === caseState }) return
    val error = generateSequence(exception) { it.cause }.take(8).lastOrNull { it is LinkageError } as LinkageError? ?: return
    val message = (error.message ?: "${error.cause}").lines()[0]
    val what = RECALLED.find(message)?.groupValues?.get(1) ?: "${error.javaClass.simpleName}: $message"
    locked {
        toldOf = caseState
        // Past a race's held output, which is lost if the race hangs.
        standardOutput.println("kcts: exception LinkageError - ${oneLine(what + whose(error))}${stackOf(error)}")
    }
}

private val handlerOfAnAgent = Thread.getDefaultUncaughtExceptionHandler()

/** For an error that ends a coroutine, and so reaches no twin. */
val lastResort = Thread.UncaughtExceptionHandler { thread, exception ->
    reportLinkageErrorIn(exception)
    if (handlerOfAnAgent != null) handlerOfAnAgent.uncaughtException(thread, exception) else exception.printStackTrace()
}
