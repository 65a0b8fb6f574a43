#include "standalone.h"

#include "../base/text.h"

#include <stdlib.h>
#include <string.h>

/* As harness/kotlin/core.kt and tools/export/single.py have them. */
static const char print_line[] = "\nfun printLine(line: String) = println(line)\n";
static const char main_start[] = "\nfun main() {\n";

static const char box_end[] =
    "    for (index in 0 until expected.size) {\n"
    "        val actual = if (index < events.size) events[index] else \"nothing\"\n"
    "        if (actual != expected[index]) return \"Step ${index + 1}: expected "
    "${expected[index]}, got $actual\"\n"
    "    }\n"
    "    return if (events.size == expected.size) \"OK\" else \"Extra event: "
    "${events[expected.size]}\"\n"
    "}\n";

const char *standalone_obstacle(const struct test_case *test, const char *twin, bool box) {
    bool threads = strings_have(&test->twin_needs, "threads");
    for (size_t i = 0; i < test->logs[0].count; i++)
        threads |= strcmp(test->logs[0].events[i].thread, "main") != 0;
    if (test->plan)
        return "it is a sweep";
    if (test->race)
        return "it is a race";
    if (strcmp(test->level, "contract") != 0)
        return "its log is only observed";
    if (test->pattern_count)
        return "a part of its log is only observed";
    if (threads)
        return "it runs on several threads";
    if (strings_have(&test->twin_needs, "probes"))
        return "it replaces a class of the standard library";
    if (box && !strstr(twin, main_start))
        return "it tests the main function";
    return NULL;
}

/* Keeps the events and the end of the case, and hands each to this function of Kotlin. Whether an
 * exception is copied is only observed. */
static char *redirect(const struct test_case *test, char *twin, const char *before,
                      const char *sink) {
    if (!strstr(twin, print_line))
        die("the twin of %s belongs to another version of kcts", test->id);
    char *filter = format(
        "\n%sfun printLine(line: String) {\n"
        "    if (line.startsWith(\"kcts: event \")) %s(line.substring(12).trim()%s)\n"
        "    if (line.startsWith(\"kcts: end \")) %s(\"end\")\n"
        "}\n",
        before, sink, test->copies ? ".replace(\" copy-of-\", \" \")" : "", sink);
    twin = text_replace(twin, print_line, filter);
    free(filter);
    return twin;
}

char *standalone_output(const struct test_case *test) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (size_t i = 0; i < test->logs[0].count; i++) {
        const struct event *event = &test->logs[0].events[i];
        fprintf(out, "%s %s%s%s\n", event->thread, event->kind, *event->detail ? " " : "",
                event->detail);
    }
    fputs("end\n", out);
    return buffer_close(&buffer);
}

char *standalone_program(const struct test_case *test, char *twin) {
    return redirect(test, twin, "", "println");
}

static void print_expected(FILE *out, const struct test_case *test) {
    char *output = standalone_output(test);
    for (const char *c = output; *c; c++) {
        if (c == output || c[-1] == '\n')
            fputs("    expected.add(\"", out);
        if (*c == '\n')
            fputs("\")\n", out);
        else
            fprintf(out, "%s%c", strchr("\"\\$", *c) ? "\\" : "", *c);
    }
    free(output);
}

char *standalone_box(const struct test_case *test, char *twin, const char *function) {
    twin = redirect(test, twin, "val loggedEvents = ArrayList<String>()\n\n", "loggedEvents.add");
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    fprintf(out, "// WITH_STDLIB\n%.*s\n", (int)(strstr(twin, main_start) - twin), twin);
    fprintf(out,
            "fun box(): String {\n    adoptMainThread()\n    loggedEvents.clear()\n"
            "    runCase(\"%s\") { %s() }\n    val events = loggedEvents\n"
            "    val expected = ArrayList<String>()\n",
            test->id, function);
    print_expected(out, test);
    fputs(box_end, out);
    free(twin);
    return buffer_close(&buffer);
}
