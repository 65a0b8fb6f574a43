#include "evidence.h"

#include "../base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static char *kept(const char *text) {
    return text_shorten(text, EVIDENCE_TEXT_LIMIT);
}

static struct site site_in(const char *entry) {
    return (struct site){.entry = strcmp(entry, "-") == 0 ? NULL : kept(entry)};
}

void evidence_exception(struct evidence *evidence, const char *name, const char *entry,
                        const char *text) {
    evidence->frames = FRAMES_UNWANTED;
    if (evidence->exception_count == EXCEPTION_LIMIT)
        return;
    evidence->exceptions =
        grow(evidence->exceptions, evidence->exception_count, sizeof *evidence->exceptions);
    evidence->exceptions[evidence->exception_count++] =
        (struct exception){kept(name), kept(text), site_in(entry)};
    evidence->frames = FRAMES_OF_EXCEPTION;
}

void evidence_stop(struct evidence *evidence, const char *entry) {
    evidence->frames = evidence->stopped ? FRAMES_UNWANTED : FRAMES_OF_STOP;
    if (!evidence->stopped)
        evidence->stop = site_in(entry);
    evidence->stopped = true;
}

void evidence_frame(struct evidence *evidence, const char *frame) {
    if (evidence->frames == FRAMES_UNWANTED)
        return;
    struct site *site = evidence->frames == FRAMES_OF_STOP
                            ? &evidence->stop
                            : &evidence->exceptions[evidence->exception_count - 1].site;
    if (site->stack.count < FRAME_LIMIT)
        strings_take(&site->stack, kept(frame));
}

bool exception_is_in(const struct exception *exception, const struct event *event) {
    const char *name = exception->name;
    for (const char *at = strstr(event->detail, name); at; at = strstr(at + 1, name))
        if ((at == event->detail || !isalnum((unsigned char)at[-1])) &&
            !isalnum((unsigned char)at[strlen(name)]))
            return true;
    return false;
}

bool is_linkage_error(const char *text) {
    static const char *const classes[] = {"AbstractMethodError",
                                          "BootstrapMethodError",
                                          "ClassCircularityError",
                                          "ClassFormatError",
                                          "ExceptionInInitializerError",
                                          "IllegalAccessError",
                                          "IncompatibleClassChangeError",
                                          "InstantiationError",
                                          "LinkageError",
                                          "NoClassDefFoundError",
                                          "NoSuchFieldError",
                                          "NoSuchMethodError",
                                          "UnsatisfiedLinkError",
                                          "UnsupportedClassVersionError",
                                          "VerifyError"};
    size_t length = strcspn(text, ":");
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (strlen(classes[i]) == length && strncmp(text, classes[i], length) == 0)
            return true;
    return false;
}

const struct exception *evidence_linkage_error(const struct evidence *evidence) {
    for (size_t i = 0; i < evidence->exception_count; i++)
        if (is_linkage_error(evidence->exceptions[i].text))
            return &evidence->exceptions[i];
    return NULL;
}

void evidence_stacks(struct evidence *evidence, void (*visit)(struct strings *stack, void *data),
                     void *data) {
    for (size_t i = 0; i < evidence->exception_count; i++)
        visit(&evidence->exceptions[i].site.stack, data);
    visit(&evidence->stop.stack, data);
}

static void site_free(struct site *site) {
    free(site->entry);
    strings_free(&site->stack);
}

void evidence_free(struct evidence *evidence) {
    for (size_t i = 0; i < evidence->exception_count; i++) {
        free(evidence->exceptions[i].name);
        free(evidence->exceptions[i].text);
        site_free(&evidence->exceptions[i].site);
    }
    free(evidence->exceptions);
    site_free(&evidence->stop);
    *evidence = (struct evidence){0};
}
