// needs: core
package kcts.cases.compiler.overrides

import kcts.*

private interface Source {
    suspend fun read(): Int
}

private class Fixed(val n: Int) : Source {
    override suspend fun read(): Int = later(n) + 1
}

// case: compiler/overrides/of-an-interface
// tests: COMPILER-20 inheritance
// steps: later 1; returns 12
fun ofAnInterface() = everyWay { ofAnInterfaceBody() }

private suspend fun ofAnInterfaceBody(): Int {
    val source: Source = Fixed(1)
    return source.read() + 10
}

private open class Base {
    open suspend fun name(): String = later("base") + "!"

    suspend fun greet(): String = "<" + name() + ">"
}

private class Replacing : Base() {
    override suspend fun name(): String = later("derived") + "?"
}

// case: compiler/overrides/called-by-the-base-class
// tests: COMPILER-20 inheritance
// steps: later "derived"; returns "<derived?>"
fun calledByTheBaseClass() = everyWay { Replacing().greet() }

private open class Extending : Base() {
    override suspend fun name(): String = later("before ") + super.name() + later(" after")
}

// case: compiler/overrides/super-resumes-in-the-base-class
// tests: COMPILER-20 inheritance
// steps: later "before "; later "base"; later " after"; returns "before base! after"
fun superResumesInTheBaseClass() = everyWay { Extending().name() }

private class Forwarding : Base() {
    override suspend fun name(): String = super.name()
}

// case: compiler/overrides/super-as-a-tail-call
// tests: COMPILER-20 inheritance
// steps: later "base"; returns "base!"
fun superAsATailCall() = everyWay { Forwarding().name() }

private class Third : Extending() {
    override suspend fun name(): String = "[" + super.name() + "]"
}

// case: compiler/overrides/super-through-three-classes
// tests: COMPILER-20 inheritance
// steps: later "before "; later "base"; later " after"; returns "[before base! after]"
fun superThroughThreeClasses() = everyWay { Third().name() }

private class Deferring : Base() {
    override suspend fun name(): String {
        val inherited: suspend () -> String = { super.name() + "?" }
        return inherited()
    }
}

// case: compiler/overrides/super-from-a-lambda
// tests: COMPILER-20 inheritance
// steps: later "base"; returns "base!?"
fun superFromALambda() = everyWay { Deferring().name() }

private interface Polite {
    val title: String

    suspend fun greet(): String = later("dear ") + title
}

private class Plain(override val title: String) : Polite

// case: compiler/overrides/interface-default
// tests: COMPILER-20 inheritance
// steps: later "dear "; returns "dear a"
fun interfaceDefault() = everyWay { Plain("a").greet() }

private interface Curt {
    suspend fun greet(): String = later("you") + "!"
}

private class Torn(override val title: String) : Polite, Curt {
    override suspend fun greet(): String = super<Polite>.greet() + " " + super<Curt>.greet()
}

// case: compiler/overrides/super-of-two-interfaces
// tests: COMPILER-20 inheritance
// steps: later "dear "; later "you"; returns "dear a you!"
fun superOfTwoInterfaces() = everyWay { Torn("a").greet() }

private interface Mapper<T, R> {
    suspend fun convert(value: T): R
}

private class Widener : Mapper<Int, Long> {
    override suspend fun convert(value: Int): Long = later(value) + 5000000000L
}

// case: compiler/overrides/generic-bridge-with-primitives
// tests: COMPILER-20 inheritance
// steps: later 1; returns 5000000002
fun genericBridgeWithPrimitives() = everyWay { genericBridgeWithPrimitivesBody() }

private suspend fun genericBridgeWithPrimitivesBody(): Long {
    val mapper: Mapper<Int, Long> = Widener()
    return mapper.convert(1) + 1
}

private open class Measurer {
    suspend fun convert(value: String): Int = later(value).length
}

private class Inheritor : Measurer(), Mapper<String, Int>

// case: compiler/overrides/bridge-to-an-inherited-member
// tests: COMPILER-20 inheritance
// steps: later "abc"; returns 4
fun bridgeToAnInheritedMember() = everyWay { bridgeToAnInheritedMemberBody() }

private suspend fun bridgeToAnInheritedMemberBody(): Int {
    val mapper: Mapper<String, Int> = Inheritor()
    return mapper.convert("abc") + 1
}

private abstract class Producer {
    abstract suspend fun produce(): Any?
}

private class Numbers : Producer() {
    override suspend fun produce(): Int = later(1) + 1
}

// case: compiler/overrides/narrower-return-type
// tests: COMPILER-20 inheritance
// steps: later 1; later 1; returns "2 3"
fun narrowerReturnType() = everyWay { narrowerReturnTypeBody() }

private suspend fun narrowerReturnTypeBody(): String {
    val producer: Producer = Numbers()
    val wide = producer.produce()
    val narrow = Numbers().produce() + 1
    return "$wide $narrow"
}

private class Wrapper(source: Source) : Source by source

// case: compiler/overrides/delegation
// tests: COMPILER-20 delegation inheritance
// steps: later 1; returns 12
fun delegation() = everyWay { delegationBody() }

private suspend fun delegationBody(): Int = Wrapper(Wrapper(Fixed(1))).read() + 10

private class Converter(mapper: Mapper<Int, Long>) : Mapper<Int, Long> by mapper

// case: compiler/overrides/delegation-of-a-generic-interface
// tests: COMPILER-20 delegation inheritance
// steps: later 1; returns 5000000002
fun delegationOfAGenericInterface() = everyWay { delegationOfAGenericInterfaceBody() }

private suspend fun delegationOfAGenericInterfaceBody(): Long = Converter(Widener()).convert(1) + 1

private class Retitled(other: Polite) : Polite by other {
    override val title = "b"
}

// case: compiler/overrides/delegation-of-a-default
// tests: COMPILER-20 delegation inheritance
// steps: later "dear "; returns "dear a"
fun delegationOfADefault() = everyWay { Retitled(Plain("a")).greet() }

// case: compiler/overrides/in-an-object-literal
// tests: COMPILER-20 inheritance local-classes
// steps: later 10; later 1; returns 11
fun inAnObjectLiteral() = everyWay { inAnObjectLiteralBody() }

private suspend fun inAnObjectLiteralBody(): Int {
    val base = later(10)
    val source = object : Source {
        override suspend fun read(): Int = later(1) + base
    }
    return source.read()
}
