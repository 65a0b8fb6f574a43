/* The support code is the least that will do, as a young compiler must get all of it right. */
#include "source.h"

#include "twin.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define IMPORTS "import kotlin.coroutines.*\nimport kotlin.coroutines.intrinsics.*\n"
#define RESUME_NEXT "{ val resume = next!!; next = null; resume() }"

/* A miscompiled loop ends at 1,000 notes, far more than a correct program makes. */
static const char batch_support[] = IMPORTS
    "var failing = 0\n"
    "var notes = 0\n"
    "var suspending = false\n"
    "var next: (() -> Unit)? = null\n"
    "val completion = Continuation<Any?>(EmptyCoroutineContext) { println(it) }\n"
    "fun fails(value: Any?): Boolean {\n"
    "    if (notes == 1000) throw Error(\"runaway\")\n"
    "    println(\"note $value\")\n"
    "    notes += 1\n"
    "    return notes == failing\n"
    "}\n"
    "fun <T> note(value: T): T { if (fails(value)) throw Exception(\"boom\"); return value }\n"
    "fun <T> park(c: Continuation<T>, value: T): Any? {\n"
    "    next = { if (fails(value)) c.resumeWithException(Exception(\"boom\")) else c.resume(value) }\n"
    "    return COROUTINE_SUSPENDED\n"
    "}\n"
    "fun reach(c: Continuation<Any?>, value: Any?): Any? = if (suspending) park(c, value) else note(value)\n"
    "suspend fun <T> later(value: T): T = suspendCoroutineUninterceptedOrReturn { reach(it as Continuation<Any?>, value) }\n"
    "fun runWay(index: Int, manner: Int) {\n"
    "    println(\"" SOURCE_MARK
    "way $manner $failing\")\n"
    "    notes = 0\n"
    "    suspending = manner == 2\n"
    "    next = null\n"
    "    try {\n"
    "        if (manner == 0) println(\"Success(${callPlain(index)})\") else startSuspending(index)\n"
    "        while (next != null) " RESUME_NEXT
    "\n"
    "    } catch (e: Throwable) {\n"
    "        println(if (manner == 0) \"Failure($e)\" else \"Escaped($e)\")\n"
    "    }\n"
    "}\n"
    "fun runProgram(index: Int) {\n"
    "    println(\"" SOURCE_MARK
    "begin $index\")\n"
    "    var last = 0\n"
    "    failing = 0\n"
    "    while (failing <= last && failing <= 12) {\n"
    "        runWay(index, 0)\n"
    "        if (failing == 0) last = notes\n"
    "        runWay(index, 1)\n"
    "        runWay(index, 2)\n"
    "        failing += 1\n"
    "    }\n"
    "    println(\"" SOURCE_MARK
    "end\")\n"
    "}\n";

bool source_prints(const char *line) {
    static const char *const starts[] = {SOURCE_MARK, "note ", "Success(", "Failure(", "Escaped("};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(line, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

size_t source_count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static void print_type_declarations(FILE *out, const kotlin_recipe *recipes, size_t count) {
    struct strings lines = {0};
    for (size_t i = 0; i < count; i++)
        if (recipes[i].type->declares)
            strings_include(&lines, recipes[i].type->declares);
    for (size_t i = 0; i < lines.count; i++)
        fprintf(out, "%s\n", lines.items[i]);
    strings_free(&lines);
}

/* Its names end in _INDEXp or _INDEXs, and a digit. */
static char *batch_entry(const kotlin_recipe *recipe, size_t index) {
    char *plain_tag = format("_%zup", index);
    char *tag = format("_%zus", index);
    kotlin_twin plain = twin_write(recipe, false, plain_tag);
    kotlin_twin twin = twin_write(recipe, true, tag);
    char *words = recipe_text(recipe);
    char *text = format(
        "// %s\n%sfun call%s0(): Any? = %s.invoke()\n"
        "%sfun start%s0() { %s.startCoroutine(completion) }\n",
        words, plain.declarations, plain_tag, plain.function, twin.declarations, tag,
        twin.function);
    free(words);
    twin_free(&twin);
    twin_free(&plain);
    free(tag);
    free(plain_tag);
    return text;
}

char *source_batch(const kotlin_recipe *recipes, size_t count, size_t *lines) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    fputs(batch_support, out);
    print_type_declarations(out, recipes, count);
    fflush(out);
    lines[0] = source_count_lines(buffer.text) + 1;
    for (size_t i = 0; i < count; i++) {
        char *entry = batch_entry(&recipes[i], i);
        fputs(entry, out);
        lines[i + 1] = lines[i] + source_count_lines(entry);
        free(entry);
    }
    fputs("fun callPlain(index: Int): Any? {\n", out);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "    if (index == %zu) return call_%zup0()\n", i, i);
    fputs("    return null\n}\nfun startSuspending(index: Int) {\n", out);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "    if (index == %zu) start_%zus0()\n", i, i);
    fprintf(out, "}\nfun main() { for (index in 0..%zu) runProgram(index) }\n", count - 1);
    return buffer_close(&buffer);
}

size_t source_program_named(const char *text) {
    for (const char *at = text; (at = strchr(at, '_')); at++) {
        char *end = NULL;
        size_t index = strtoul(at + 1, &end, 10);
        if (isdigit((unsigned char)at[1]) && (*end == 's' || *end == 'p') &&
            isdigit((unsigned char)end[1]))
            return index;
    }
    return SIZE_MAX;
}

/* Prints only what the twin needs in this way. Returns whether anything is to be resumed. */
static bool print_single_support(FILE *out, const kotlin_twin *twin, kotlin_way way) {
    bool laters = twin_mentions(twin, "later<");
    bool suspends = laters && way.manner == MANNER_SUSPENDING;
    bool parks = suspends || twin_mentions(twin, "park<");
    if (way.manner != MANNER_PLAIN)
        fputs(parks || twin_mentions(twin, "Unintercepted") ? IMPORTS
                                                            : "import kotlin.coroutines.*\n",
              out);
    if (parks)
        fprintf(out, "var next: (() -> Unit)? = null%s", way.failing ? "; " : "\n");
    if (way.failing)
        fputs("var notes = 0\n", out);
    if (twin_mentions(twin, "note") || (laters && !suspends)) {
        fputs("fun <T> note(value: T): T { println(\"note $value\"); ", out);
        if (way.failing)
            fprintf(out, "if (++notes == %u) throw Exception(\"boom\"); ", way.failing);
        fputs("return value }\n", out);
    }
    if (parks) {
        fputs(
            "fun <T> park(c: Continuation<T>, value: T): Any? { next = { println(\"note $value\"); ",
            out);
        if (way.failing)
            fprintf(out, "if (++notes == %u) c.resumeWithException(Exception(\"boom\")) else ",
                    way.failing);
        fputs("c.resume(value) }; return COROUTINE_SUSPENDED }\n", out);
    }
    if (laters)
        fprintf(out, "suspend fun <T> later(value: T): T = %s\n",
                suspends ? "suspendCoroutineUninterceptedOrReturn { park(it, value) }"
                         : "note(value)");
    return parks;
}

char *source_single(const kotlin_recipe *recipe, kotlin_way way) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    kotlin_twin twin = twin_write(recipe, way.manner != MANNER_PLAIN, "");
    bool resumes = print_single_support(out, &twin, way);
    print_type_declarations(out, recipe, 1);
    fprintf(out, "%sfun main() {\n", twin.declarations);
    if (way.manner == MANNER_PLAIN)
        fprintf(
            out,
            "    val function: () -> Any? = %s\n"
            "    try { println(\"Success(${function()})\") } catch (e: Throwable) { println(\"Failure($e)\") }\n",
            twin.function);
    else
        fprintf(
            out,
            "    %s.startCoroutine(Continuation<Any?>(EmptyCoroutineContext) { println(it) })\n",
            twin.function);
    if (resumes)
        fputs("    while (next != null) " RESUME_NEXT "\n", out);
    fputs("}\n", out);
    twin_free(&twin);
    return buffer_close(&buffer);
}
