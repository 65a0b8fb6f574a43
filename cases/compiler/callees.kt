// needs: core
package kcts.cases.compiler.callees

import kcts.*

private class Counter(var n: Int) {
    suspend fun add(more: Int): Int {
        val added = later(more)
        n += added
        return n
    }

    suspend fun addTwice(more: Int): Int {
        add(more)
        return add(more)
    }
}

// case: compiler/callees/member
// tests: COMPILER-19
// steps: later 2; returns 3
fun member() = everyWay { Counter(1).add(2) }

// case: compiler/callees/member-calls-a-member
// tests: COMPILER-19
// steps: later 2; later 2; returns 5
fun memberCallsAMember() = everyWay { Counter(1).addTwice(2) }

private class Link(val name: String, val next: Link?) {
    suspend fun walk(): String {
        later(name)
        val rest = if (next == null) "." else next!!.walk()
        return rest + name
    }
}

// case: compiler/callees/same-member-of-another-object
// tests: COMPILER-19
// steps: later "a"; later "b"; returns ".ba"
fun sameMemberOfAnotherObject() = everyWay { Link("a", Link("b", null)).walk() }

private class Vault {
    private suspend fun secret(): Int = later(1) + 1

    fun opener(): suspend () -> Int = { secret() + 10 }
}

// case: compiler/callees/private-member-from-a-lambda
// tests: COMPILER-19
// steps: later 1; returns 12
fun privateMemberFromALambda() = everyWay { Vault().opener()() }

private class Box<T>(val content: T) {
    suspend fun open(): T {
        later(0)
        return content
    }
}

// case: compiler/callees/member-of-a-generic-class
// tests: COMPILER-19 inheritance
// steps: later 0; returns 3
fun memberOfAGenericClass() = everyWay { memberOfAGenericClassBody() }

private suspend fun memberOfAGenericClassBody(): Int = Box(1).open() + 2

private object Registry {
    val base = 10

    suspend fun find(n: Int): Int = later(n) + base
}

// case: compiler/callees/member-of-an-object
// tests: COMPILER-19 objects
// steps: later 1; returns 11
fun memberOfAnObject() = everyWay { Registry.find(1) }

private class Made(val n: Int) {
    companion object {
        suspend fun make(): Made = Made(later(1))
    }
}

// case: compiler/callees/member-of-a-companion
// tests: COMPILER-19 local-classes objects
// steps: later 1; returns 1
fun memberOfACompanion() = everyWay { memberOfACompanionBody() }

private suspend fun memberOfACompanionBody(): Int = Made.make().n

private class House(val number: Int) {
    inner class Room(val size: Int) {
        suspend fun address(): String = "${later(0)} $number $size"
    }
}

// case: compiler/callees/member-of-an-inner-class
// tests: COMPILER-19 inner-classes
// steps: later 0; returns "0 1 2"
fun memberOfAnInnerClass() = everyWay { House(1).Room(2).address() }

private enum class Step {
    ONE {
        override suspend fun take(): Int = later(1) + ordinal
    },
    TWO {
        override suspend fun take(): Int = later(2) + ordinal
    };

    abstract suspend fun take(): Int
}

// case: compiler/callees/member-of-an-enum-entry
// tests: COMPILER-19 enums inheritance
// steps: later 2; returns 3
fun memberOfAnEnumEntry() = everyWay { Step.TWO.take() }

private suspend fun kind(x: Int): String = "int " + later(x)

private suspend fun kind(x: String): String = "string " + later(x)

// case: compiler/callees/overloads-have-frames-of-their-own
// tests: COMPILER-19
// steps: later 1; later "int 1"; returns "string int 1"
fun overloadsHaveFramesOfTheirOwn() = everyWay { overloadsHaveFramesOfTheirOwnBody() }

private suspend fun overloadsHaveFramesOfTheirOwnBody(): String {
    val first = kind(1)
    return kind(first)
}

private suspend fun Long.plusLater(n: Int): Long = later(n) + this

// case: compiler/callees/extension-of-a-long
// tests: COMPILER-19 extensions
// steps: later 1; returns 5000000001
fun extensionOfALong() = everyWay { 5000000000L.plusLater(1) }

private suspend fun String?.orLater(): String {
    val other = later("other")
    return this ?: other
}

// case: compiler/callees/extension-of-null
// tests: COMPILER-19 extensions
// steps: later "other"; returns "other"
fun extensionOfNull() = everyWay { null.orLater() }

private class Prefix(val text: String) {
    suspend fun String.prefixed(): String = later("<") + text + this

    suspend fun applyTo(other: String): String = other.prefixed() + ">"
}

// case: compiler/callees/member-extension-keeps-both-receivers
// tests: COMPILER-19 extensions
// steps: later "<"; returns "<ab>"
fun memberExtensionKeepsBothReceivers() = everyWay { Prefix("a").applyTo("b") }

// case: compiler/callees/local
// tests: COMPILER-19 local-functions
// steps: later 1; later 2; returns 23
fun local() = everyWay { localBody() }

private suspend fun localBody(): Int {
    val base = 10
    suspend fun add(n: Int): Int = later(n) + base
    return add(1) + add(2)
}

// case: compiler/callees/local-and-recursive
// tests: COMPILER-19 local-functions
// steps: later 2; later 1; returns "12"
fun localAndRecursive() = everyWay {
    suspend fun count(n: Int): String = if (n == 0) "" else count(later(n) - 1) + n
    count(2)
}

// case: compiler/callees/local-inside-a-local
// tests: COMPILER-19 local-functions
// steps: later 1; later 2; returns 3
fun localInsideALocal() = everyWay { localInsideALocalBody() }

private suspend fun localInsideALocalBody(): Int {
    suspend fun outer(a: Int): Int {
        suspend fun inner(b: Int): Int = later(b) + a
        return inner(2)
    }
    return outer(later(1))
}

// case: compiler/callees/local-extension
// tests: COMPILER-19 extensions local-functions
// steps: later 2; returns 12
fun localExtension() = everyWay { localExtensionBody() }

private suspend fun localExtensionBody(): Int {
    suspend fun Int.shifted(n: Int): Int = later(n) + this * 10
    return 1.shifted(2)
}
