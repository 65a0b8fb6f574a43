/* The kinds of function that can suspend, and the ways to call them. */
#include "shapes.h"

const kotlin_shape kotlin_callees[] = {
    {"function", .text = "f#()", .declares = "suspend fun f#(): %T %F"},
    {"parameters", .text = "f#(3L, 'c')",
     .declares =
         "suspend fun f#(a: Long, b: Char): %T { note(a); try { %S } finally { note(b) } }"},
    {"default-argument", .text = "f#()", .declares = "suspend fun f#(a: Int = note(3)): %T %F"},
    {"extension", .text = "3L.f#()", .declares = "suspend fun Long.f#(): %T %F"},
    {"local", .text = "f#()",
     .declares = "suspend fun f#(): %T { suspend fun g(): %T { %S }; return g() }"},
    {"local-capturing", .text = "f#(3)",
     .declares = "suspend fun f#(n: Int): %T { var a = n; suspend fun g(): %T { note(a++); %S }; "
                 "return g().also { note(a) } }"},
    {"recursive", .text = "f#(2)",
     .declares = "suspend fun f#(n: Int): %T { if (n > 0) return note(f#(n - 1)); %S }"},
    {"tailrec", .text = "f#(2)",
     .declares =
         "tailrec suspend fun f#(n: Int): %T { if (later<Int>(n) > 0) return f#(n - 1); %S }"},

    /* Members. */
    {"member", .text = "C#().f()", .declares = "class C# { suspend fun f(): %T %F }"},
    {"object", .text = "C#.f()", .declares = "object C# { suspend fun f(): %T %F }"},
    {"companion", .text = "C#.f()",
     .declares = "class C# { companion object { suspend fun f(): %T %F } }"},
    {"private", .text = "C#().g()()",
     .declares =
         "class C# { private suspend fun f(): %T %F; fun g(): suspend () -> %T = { f() } }"},
    {"member-extension", .text = "with(C#()) { 3.f() }",
     .declares = "class C# { suspend fun Int.f(): %T %F }"},
    {"unsigned-receiver", .text = "3u.f#()",
     .declares = "suspend fun UInt.f#(): %T { note(this); %S }"},
    {"value-class-member", .text = "C#(3).f()",
     .declares = VALUE_CLASS "C#(val n: Int) { suspend fun f(): %T { note(n); %S } }"},
    {"invoke", .text = "C#()(3)",
     .declares = "class C# { suspend operator fun invoke(n: Int): %T %F }"},
    {"plus", .text = "C#() + 3",
     .declares = "class C# { suspend operator fun plus(n: Int): %T %F }"},
    {"component", .text = "run { val (a#) = C#(); a# }",
     .declares = "class C# { suspend operator fun component1(): %T %F }"},
    {"iterator", .text = "run { var a#: %T = %B; for (b# in C#()) a# = b#; a# }",
     .declares = "class C# { var n = 0; operator fun iterator() = this; "
                 "suspend operator fun hasNext() = later<Boolean>(n++ < 1); "
                 "suspend operator fun next(): %T %F }"},

    /* Inheritance. */
    {"override", .text = "(C#() as I#).f()",
     .declares = "interface I# { suspend fun f(): %T }\n"
                 "class C# : I# { override suspend fun f(): %T %F }"},
    {"open-default-argument", .text = "C#().f()",
     .declares = "abstract class I# { abstract suspend fun f(n: Int = 3): %T }\n"
                 "class C# : I#() { override suspend fun f(n: Int): %T %F }"},
    {"interface-default", .text = "C#().f()",
     .declares = "interface I# { suspend fun f(): %T %F }\n"
                 "class C# : I#"},
    {"super", .text = "C#().f()",
     .declares = "open class I# { open suspend fun f(): %T %F }\n"
                 "class C# : I#() { override suspend fun f(): %T = note(super.f()) }"},
    {"interface-super", .text = "C#().f()",
     .declares = "interface I# { suspend fun f(): %T %F }\n"
                 "class C# : I# { override suspend fun f(): %T = super.f() }"},
    {"generic-bridge", .text = "(C#() as I#<%T>).f()",
     .declares = "interface I#<X> { suspend fun f(): X }\n"
                 "class C# : I#<%T> { override suspend fun f(): %T %F }"},
    {"generic-override", .text = "C#().f()",
     .declares = "interface I#<X> { suspend fun f(): X }\n"
                 "class C# : I#<%T> { override suspend fun f(): %T %F }"},
    {"parameter-bridge", .text = "(C#() as I#<%T>).f(%B)",
     .declares = "interface I#<X> { suspend fun f(a: X): X }\n"
                 "class C# : I#<%T> { override suspend fun f(a: %T): %T { note(a); %S } }"},
    {"covariant-bridge", .text = "(C#() as I#).f()",
     .declares = "interface I# { suspend fun f(): Any? }\n"
                 "class C# : I# { override suspend fun f(): %T %F }",
     .gives = "nullable-any"},
    {"nullable-bridge", .text = "note<Any?>((C#() as I#).f())",
     .declares = "interface I# { suspend fun f(): %N }\n"
                 "class C# : I# { override suspend fun f(): %T %F }",
     .gives = "nullable-any"},
    {"inherited-bridge", .text = "(C#() as I#<%T>).f()",
     .declares = "interface I#<X> { suspend fun f(): X }\n"
                 "open class B# { suspend fun f(): %T %F }; class C# : B#(), I#<%T>"},
    {"value-class-bridge", .text = "(C#(3) as I#<%T>).f()",
     .declares = "interface I#<X> { suspend fun f(): X }\n" VALUE_CLASS
                 "C#(val n: Any) : I#<%T> { override suspend fun f(): %T %F }"},
    {"delegation", .text = "C#(object : I# { override suspend fun f(): %T %F }).f()",
     .declares = "interface I# { suspend fun f(): %T }\n"
                 "class C#(i: I#) : I# by i"},
    {"generic-delegation", .text = "C#(object : I#<%T> { override suspend fun f(): %T %F }).f()",
     .declares = "interface I#<X> { suspend fun f(): X }\n"
                 "class C#(i: I#<%T>) : I#<%T> by i"},

    /* Function values. */
    {"lambda", .text = "f#(%L)",
     .declares = "suspend fun f#(block: suspend () -> %T): %T = block()"},
    {"generic-lambda", .text = "f#<%T>(%L)",
     .declares = "suspend fun <X> f#(block: suspend () -> X): X = block()"},
    {"receiver-lambda", .text = "f#(%L)",
     .declares = "suspend fun f#(block: suspend Long.(%T) -> %T): %T = 3L.block(%B)"},
    {"default-lambda", .text = "f#()",
     .declares = "suspend fun f#(block: suspend () -> %T = %L): %T = block()"},
    {"unit-lambda", .text = "f# { %E }",
     .declares = "suspend fun f#(block: suspend () -> Unit): Any? = block()",
     .gives = "nullable-any"},
    {"reference", .text = "(::f#)()", .declares = "suspend fun f#(): %T %F"},
    {"generic-reference", .text = "g#(::f#)",
     .declares = "suspend fun f#(): %T %F\n"
                 "suspend fun <X> g#(block: suspend () -> X): X = note(block())"},
    {"bound-reference", .text = "g#(C#()::f)",
     .declares = "class C# { suspend fun f(): %T %F }\n"
                 "suspend fun g#(block: suspend () -> %T): %T = block()"},
    {"adapted-reference", .text = "g#(::f#)",
     .declares = "suspend fun f#(n: Int = 3): %T %F\n"
                 "suspend fun g#(block: suspend () -> %T): %T = block()"},
    {"unit-reference", .text = "g#(::f#)",
     .declares = "suspend fun f#(): %T %F\n"
                 "suspend fun g#(block: suspend () -> Unit): Any? = block()",
     .gives = "nullable-any"},
    {"fun-interface", .text = "I#(%L).f()", .declares = "fun interface I# { suspend fun f(): %T }"},
    {"generic-fun-interface", .text = "I#<%T>(%L).f()",
     .declares = "fun interface I#<X> { suspend fun f(): X }"},
    {"reference-fun-interface", .text = "I#(::f#).f()",
     .declares = "fun interface I# { suspend fun f(): %T }\n"
                 "suspend fun f#(): %T %F"},

    /* Inlining. */
    {"inline", .text = "f#()", .declares = "suspend inline fun f#(): %T %F"},
    {"inline-by-reference", .text = "(::f#)()", .declares = "suspend inline fun f#(): %T %F"},
    {"inline-lambda", .text = "f#(%L)", .declares = "inline fun f#(block: () -> %T): %T = block()"},
    {"inline-suspend-lambda", .text = "f#(%L)",
     .declares = "suspend inline fun f#(block: suspend () -> %T): %T = block()"},
    {"inline-twice", .text = "f#(%L)",
     .declares =
         "suspend inline fun f#(block: () -> %T): %T { val a = block(); later<%T>(block()); "
         "return a }"},
    {"inline-finally", .text = "f#<%T>(%L)",
     .declares = "suspend inline fun <X> f#(block: () -> X): X { later<Int>(3); try { "
                 "return block() } finally { note(4) } }"},
    {"inline-reference", .text = "g#(::f#)",
     .declares = "suspend fun f#(): %T %F\n"
                 "suspend inline fun <X> g#(block: suspend () -> X): X = block()"},
    {"reified", .text = "f#<%T>(%L)",
     .declares =
         "suspend inline fun <reified X> f#(block: () -> X): X = later<Any?>(block()) as X"},
    {"noinline", .text = "f#(%L)",
     .declares = "suspend inline fun f#(noinline block: suspend () -> %T): %T = block()"},
    {"crossinline-lambda", .text = "f#(%L)()",
     .declares =
         "inline fun f#(crossinline block: suspend () -> %T): suspend () -> %T = { block() }"},
    {"crossinline-object", .text = "f#<%T>(%L).f()",
     .declares = "interface I#<X> { suspend fun f(): X }\n"
                 "inline fun <X> f#(crossinline block: suspend () -> X) = object : I#<X> { "
                 "override suspend fun f(): X = note(block()) }"},
    {0}};

const kotlin_shape kotlin_starts[] = {
    {"lambda", .text = "suspend { %E }"},
    {"typed-lambda", .text = "f#()", .declares = "fun f#(): suspend () -> %T = %L"},
    {"reference", .text = "(::f#)", .declares = "suspend fun f#(): %T %F"},
    {"bound-reference", .text = "(C#()::f)", .declares = "class C# { suspend fun f(): %T %F }"},
    {0}};
