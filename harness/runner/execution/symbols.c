#include "symbols.h"

#include "process.h"

#include <jansson.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum {
    ADDRESS_LIMIT = 5000, /* Of one module. They must fit on a command line. */
    FUNCTION_LIMIT = 300,
    RESOLVE_SECONDS = 60
};

/* MODULE(SYMBOL+0xOFFSET)[0xADDRESS]. Without a symbol, the offset is into the module. */
static const char frame_syntax[] =
    "^(.+)\\(([A-Za-z0-9_.$]*)\\+0x([0-9a-f]{1,16})\\)( ?\\[0x[0-9a-f]+\\])?$";

struct resolver {
    regex_t syntax;
    json_t *modules; /* Path -> address -> the frames at it, of which all but one are inlined. */
    const struct strings *stop; /* The stack whose first frame is no return address. */
};

struct frame {
    char *module;
    char *address; /* As addr2line takes it. */
    char *plain;   /* What to show if that finds nothing. */
};

static char *group(const char *text, regmatch_t match) {
    return must(strndup(text + match.rm_so, (size_t)(match.rm_eo - match.rm_so)));
}

static bool frame_parse(struct frame *frame, const struct resolver *resolver,
                        const struct strings *stack, size_t index) {
    const char *text = stack->items[index];
    regmatch_t matches[4];
    if (regexec(&resolver->syntax, text, COUNT_OF(matches), matches, 0) != 0)
        return false;
    char *symbol = group(text, matches[2]);
    unsigned long long offset = strtoull(text + matches[3].rm_so, NULL, 16);
    /* A return address may belong to the line after the call. */
    bool returns = offset > 0 && (index > 0 || stack != resolver->stop);
    frame->module = group(text, matches[1]);
    frame->address = format("%s%s0x%llx", symbol, *symbol ? "+" : "", offset - returns);
    frame->plain = *symbol ? format("%s (%s)", symbol, basename(frame->module))
                           : format("?? (%s+0x%llx)", basename(frame->module), offset);
    free(symbol);
    return true;
}

static void frame_free(struct frame *frame) {
    free(frame->module);
    free(frame->address);
    free(frame->plain);
}

static void collect(struct strings *stack, void *data) {
    struct resolver *resolver = data;
    for (size_t i = 0; i < stack->count; i++) {
        struct frame frame;
        if (!frame_parse(&frame, resolver, stack, i))
            continue;
        if (!json_object_get(resolver->modules, frame.module))
            json_object_set_new(resolver->modules, frame.module, json_object());
        json_t *addresses = json_object_get(resolver->modules, frame.module);
        if (json_object_size(addresses) < ADDRESS_LIMIT)
            json_object_set_new(addresses, frame.address, json_array());
        frame_free(&frame);
    }
}

/* Empties the lists of template arguments and parameters that make a C++ name fill a screen.
 * A name whose brackets do not pair, as in operator<, is kept whole. */
static char *abridge(const char *name) {
    char *text = copy(name);
    char *to = text;
    size_t depth = 0;
    for (const char *c = name; *c; c++) {
        bool follows_name = c > name && c[-1] != ' ' && c[-1] != ':';
        depth -= depth > 0 && (*c == ')' || *c == '>');
        if (depth == 0)
            *to++ = *c;
        depth += (*c == '(' || *c == '<') && (depth > 0 || follows_name);
    }
    *to = '\0';
    char *abridged = text_shorten(depth == 0 ? text : name, FUNCTION_LIMIT);
    free(text);
    return abridged;
}

/* For each address, addr2line prints it, and then pairs of a function and its FILE:LINE. */
struct answer {
    const char *module;
    json_t *addresses;
    void *current; /* An iterator over the addresses. */
    char *function;
};

static void hear(void *data, const struct line *line) {
    struct answer *answer = data;
    if (!answer->function && strncmp(line->text, "0x", 2) == 0) {
        answer->current = answer->current
                              ? json_object_iter_next(answer->addresses, answer->current)
                              : json_object_iter(answer->addresses);
        return;
    }
    if (!answer->function) {
        answer->function = abridge(line->text);
        return;
    }
    char *place = copy(line->text);
    char *remark = strstr(place, " (discriminator");
    if (remark)
        *remark = '\0';
    bool placed = !strchr(place, '?') && *place != ':';
    if (answer->current && strcmp(answer->function, "??") != 0)
        json_array_append_new(json_object_iter_value(answer->current),
                              json_sprintf("%s%s%s (%s)", answer->function, placed ? " at " : "",
                                           placed ? place : "", basename(answer->module)));
    free(place);
    free(answer->function);
    answer->function = NULL;
}

static void ignore(void *data, const struct line *line) {
    (void)data;
    (void)line;
}

static void ask(const char *module, json_t *addresses) {
    static const char *const words[] = {"/usr/bin/env", "addr2line", "-afiC", "-e"};
    struct strings argv = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        strings_take(&argv, copy(words[i]));
    strings_take(&argv, copy(module));
    for (void *at = json_object_iter(addresses); at; at = json_object_iter_next(addresses, at))
        strings_take(&argv, copy(json_object_iter_key(at)));
    struct answer answer = {.module = module, .addresses = addresses};
    struct process process = {.timeout = RESOLVE_SECONDS,
                              .out.lines = {.handler = hear, .data = &answer},
                              .err.lines = {.handler = ignore}};
    char *error = process_try_start(&process, &argv);
    while (!error && !process_wait())
        continue;
    free(error);
    free(answer.function);
    strings_free(&argv);
}

static void rewrite(struct strings *stack, void *data) {
    const struct resolver *resolver = data;
    struct strings readable = {0};
    for (size_t i = 0; i < stack->count; i++) {
        struct frame frame;
        if (!frame_parse(&frame, resolver, stack, i)) {
            strings_take(&readable, copy(stack->items[i]));
            continue;
        }
        json_t *found =
            json_object_get(json_object_get(resolver->modules, frame.module), frame.address);
        for (size_t j = 0; j < json_array_size(found); j++)
            strings_take(&readable, copy(json_string_value(json_array_get(found, j))));
        if (json_array_size(found) == 0)
            strings_take(&readable, copy(frame.plain));
        frame_free(&frame);
    }
    strings_free(stack);
    *stack = readable;
}

static void drop(struct strings *stack, void *data) {
    (void)data;
    strings_free(stack);
}

static void visit_failures(struct run *run, void (*visit)(struct strings *, void *),
                           struct resolver *resolver) {
    for (size_t i = 0; i < run->count; i++) {
        struct evidence *evidence = &run->results[i].attempt.evidence;
        resolver->stop = &evidence->stop.stack;
        evidence_stacks(evidence, result_failed(&run->results[i]) ? visit : drop, resolver);
        struct trail *trail = exploration_trail(&run->results[i].attempt.exploration);
        for (size_t j = 0; result_failed(&run->results[i]) && j < trail->count; j++)
            visit(&trail->turns[j].stack, resolver);
    }
}

void run_resolve_stacks(struct run *run) {
    struct resolver resolver = {.modules = must(json_object())};
    must(regcomp(&resolver.syntax, frame_syntax, REG_EXTENDED) == 0 ? &resolver : NULL);
    visit_failures(run, collect, &resolver);
    /* The files that a log names may be another machine's, or may have been built again. */
    bool local = run->options.implementation.mode != MODE_LOG;
    for (void *at = json_object_iter(resolver.modules); at && local && !process_interruption();
         at = json_object_iter_next(resolver.modules, at))
        ask(json_object_iter_key(at), json_object_iter_value(at));
    visit_failures(run, rewrite, &resolver);
    regfree(&resolver.syntax);
    json_decref(resolver.modules);
}
