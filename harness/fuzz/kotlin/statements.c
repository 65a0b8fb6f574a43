/* The places in a function where it can suspend, and what may be live there. */
#include "shapes.h"

const kotlin_shape kotlin_statements[] = {
    {"return", .text = "%R %E"},
    {"local", .text = "val a#: %T = %E; note(3); %R a#"},
    {"spilled", .text = "val a# = %E; later<Int>(3); %R a#"},
    {"spilled-as-any", .text = "val a#: Any? = %E; later<Int>(3); %R a#", .gives = "nullable-any"},
    {"live-across", .text = "val a#: %T = note<%T>(%B); note<%T>(%E); %R a#"},
    {"live-constant", .text = "val a#: %T = %B; val b#: %T = %E; note(a#); %R b#"},
    {"live-primitives",
     .text = "val a# = note(3L); val b# = note(true); val c# = note('c'); val d#: %T = %E; "
             "note(\"$a# $b# $c#\"); %R d#"},
    {"reassigned", .text = "var a#: %T = %B; note(a#); a# = %E; later<Int>(3); %R a#"},
    {"assigned-late",
     .text = "val a#: %T; if (note(true)) a# = %E else a# = %B; later<Int>(3); %R a#"},
    {"null-at-first", .text = "var a#: %N = null; later<Int>(3); note(a#); a# = %E; %R a# ?: %B"},
    {"assigned-in-try",
     .text = "var a#: %T = %B; try { a# = %E; later<Int>(3) } catch (e: Exception) { "
             "note(a#) }; %R a#"},
    {"slot-reused",
     .text = "if (note(true)) { val a# = note(3.5); later<Int>(4); note(a#) }; val b#: %T = %E; "
             "later<Int>(5); %R b#"},
    {"captured-var", .text = "var a#: %T = %B; val get# = { a# }; a# = %E; %R get#()"},
    {"read-before-write",
     .text = "var a#: %T = %B; %R listOf<%T>(a#, run { a# = %E; a# }, a#).toString()",
     .gives = "string"},
    {"smart-cast", .text = "val a#: Any? = %E; if (a# is %T) { later<Int>(3); %R a# }; %R %B",
     .unless = TRAIT_ERASED},
    {"smart-cast-not-null", .text = "val a#: %N = %E; if (a# == null) %R %B; later<Int>(3); %R a#"},
    {"elvis-return", .text = "val a# = (%P as %N) ?: %R later<%T>(%B); %R a#"},
    {"destructuring", .text = "val (a#, b#) = Pair<%T, Long>(%E, 3L); later<Long>(b#); %R a#"},
    {"delegated-local", .text = "val a#: %T by lazy { note<%T>(%B) }; note<%T>(%E); %R a#"},

    /* Assignments. */
    {"plus-assign", .text = "var a#: %T = %B; a# += %E; %R a#", .needs = TRAIT_ADDS},
    {"property", .text = "val c# = C#(%B); c#.a = %E; %R c#.a", .declares = "class C#(var a: %T)"},
    {"property-plus-assign",
     .text = "val c# = C#(\"s\"); c#.a += run { c#.a = \"t\"; %E }; %R c#.a",
     .declares = "class C#(var a: String)", .gives = "string"},
    {"element", .text = "val a# = arrayOf<Any?>(3, 4); a#[note(1)] = %E; %R a#[1]",
     .gives = "nullable-any"},
    {"element-plus-assign",
     .text = "val a# = longArrayOf(3, 4); a#[later<Int>(1)] += if (%P == %A) 5L else 6L; "
             "%R a#[1]",
     .gives = "long"},

    /* Loops. */
    {"for", .text = "var a#: %T = %B; for (i# in 3..4) { note(a#); a# = %E; note(i#) }; %R a#"},
    {"for-element", .text = "for (a# in listOf<%T>(%B, %E)) { later<Int>(3); note(a#) }; %R %B"},
    {"for-array",
     .text = "var a#: %T = %B; for (i# in longArrayOf(3, 4)) { a# = %E; note(i#) }; %R a#"},
    {"while-condition", .text = "var n# = 0; while (n#++ < 2 && %P == %A) note(n#); %R n#",
     .gives = "int"},
    {"do-while",
     .text = "var n# = 0; do { val a#: %T = %E; if (n# == 0) continue; "
             "note(a#) } while (later<Int>(++n#) < 2); %R n#",
     .gives = "int"},
    {"break-through-finally",
     .text = "var a#: %T = %B; while (true) { try { a# = %E; break } finally { "
             "later<Int>(3) } }; %R a#"},
    {"continue-through-finally",
     .text = "var a#: %T = %B; for (i# in 3..4) { try { a# = %E; if (i# == 3) continue; "
             "note(5) } finally { later<Int>(i#) } }; %R a#"},
    {"labelled-break", .text =
                           "var a#: %T = %B; o#@ for (i# in 3..4) { for (j# in 5..6) { a# = %E; "
                           "if (j# == 6) break@o# } }; %R a#"},
    {"jump-in-argument", .text =
                             "for (i# in 3..4) note(listOf<Any?>(%E, if (i# == 3) continue else "
                             "later<Int>(i#))); %R %B"},

    /* Exceptions. */
    {"return-in-finally", .text = "try { %R later<%T>(%B) } finally { %R %E }"},
    {"return-overruled", .text = "try { %R %E } finally { if (later<Boolean>(true)) %R %B }"},
    {"throw", .text = "note<%T>(%E); throw Exception(\"own\")"},
    {0}};

const kotlin_shape kotlin_tails[] = {
    {"call", .text = "%E", .gives = "unit"},
    {"after-a-note", .text = "note(3); %E", .gives = "unit"},
    {"after-a-point", .text = "later<Int>(3); %E", .gives = "unit"},
    {"then-return", .text = "%E; %R Unit", .gives = "unit"},
    {"if", .text = "if (note(true)) %P", .gives = "unit"},
    {"if-else", .text = "if (note(false)) later<Unit>(Unit) else %P", .gives = "unit"},
    {"when", .text = "when (note(2)) { 1 -> note(3); 2 -> %P }", .gives = "unit"},
    {"safe-call", .text = "note<Int?>(3)?.let { %E }", .gives = "unit"},
    {"elvis", .text = "note<%N>(null) ?: %P", .gives = "unit"},
    {"try", .text = "try { %E } catch (e: Exception) { note(3) }", .gives = "unit"},
    {"finally", .text = "try { note(3) } finally { %E }", .gives = "unit"},
    {"loop", .text = "for (i# in 3..4) %P", .gives = "unit"},
    {0}};

const kotlin_shape kotlin_blocks[] = {
    {"after-a-note", .text = "note(3); %S"},
    {"after-a-point", .text = "later<Int>(3); %S"},
    {"if", .text = "if (later<Boolean>(true)) { %S }; %R %B"},
    {"loop", .text = "for (i# in 3..4) { if (i# == 4) { %S }; later<Int>(i#) }; %R %B"},
    {"try-catch", .text = "try { %S } catch (e: Exception) { %R later<%T>(%B) }"},
    {"try-finally", .text = "val a# = note(3L); try { %S } finally { note(a#) }"},
    {"suspending-finally", .text = "try { %S } finally { later<Int>(3) }"},
    {"nested-finally", .text = "try { try { %S } finally { later<Int>(3) } } finally { note(4) }"},
    {"try-in-finally",
     .text = "try { %S } finally { try { later<Int>(3) } catch (e: Exception) { note(4) } }"},
    {"in-catch", .text = "try { later<Int>(3); throw Exception(\"own\") } catch (e#: Exception) { "
                         "note(e#.message); %S }"},
    {"non-local-return", .text = "listOf(3, 4).forEach { %S }; %R %B"},
    {"inlined-finally", .text = "f# { %S }; %R later<%T>(%B)",
     .declares = "inline fun f#(block: () -> Unit) { try { block() } finally { note(3) } }"},
    {"inlined-suspending-finally", .text = "f# { %S }; %R later<%T>(%B)",
     .declares = "suspend inline fun f#(block: () -> Unit) { try { block() } finally { "
                 "later<Int>(3) } }"},
    {0}};
