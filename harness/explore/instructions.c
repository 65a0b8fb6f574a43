/*
 * The flags turn each atomic operation into a call. An instruction that is left in the code, by
 * inline assembly or by a compiler that has no hook for it, would take effect unseen.
 */
#include "explore.h"

#include <stdlib.h>
#include <string.h>

/* As objdump prints them, without an address. */
#if defined(__x86_64__)
static const char *const bare[] = {"?(* )lock*", "xacquire*", "xrelease*",  "xchg*[(:]*",
                                   "cmpxchg*",   "xadd*",     "cmp*xadd*",  "xbegin*",
                                   "syscall*",   "sysenter*", "int *$0x80", NULL};
/* A fence changes nothing here. */
static const char *const harmless[] = {"lock @(or|add)? $0x0,*[(]%rsp)", NULL};
#elif defined(__aarch64__)
static const char *const bare[] = {"@(ld|lda|st|stl)x[rp]*",
                                   "@(ldar|ldapr|ldapur|stlr|stlur)*",
                                   "cas*",
                                   "swp*",
                                   "@(ld|st)@(add|clr|eor|set|[su]max|[su]min)*",
                                   "svc*",
                                   NULL};
static const char *const harmless[] = {NULL};
#else
static const char *const bare[] = {"*", NULL}; /* Nothing is known to be safe. */
static const char *const harmless[] = {NULL};
#endif

static const char end_mark[] = "kcts: done";

typedef struct finding {
    char function[256], instruction[64];
    unsigned long address;
} finding;

/* Runs a program of binutils. The path is in the environment, where it needs no quoting. */
static FILE *ask(const char *command) {
    char script[256];
    snprintf(script, sizeof script, "LC_ALL=C %s && echo %s", command, end_mark);
    return popen(script, "re");
}

/* Lines are "ADDRESS <FUNCTION>:", or " ADDRESS:\tINSTRUCTION". */
static bool is_bare(char *line, finding *found) {
    char *rest;
    found->address = strtoul(line, &rest, 16);
    if (strncmp(rest, " <", 2) == 0 && strlen(rest) >= 4)
        snprintf(found->function, sizeof found->function, "%.*s", (int)strlen(rest) - 4, rest + 2);
    if (strncmp(rest, ":\t", 2) != 0)
        return false;
    rest += 2;
    size_t size = strcspn(rest, "#<");
    while (size && rest[size - 1] == ' ')
        size--;
    rest[size] = '\0';
    if (!explore_is_among(rest, bare) || explore_is_among(rest, harmless))
        return false;
    snprintf(found->instruction, sizeof found->instruction, "%s", rest);
    return true;
}

/* FILE:LINE, and the same of each call that was inlined. */
static void locate(const finding *found, char *place, size_t size) {
    char command[64], line[256];
    snprintf(command, sizeof command, "addr2line -sie \"$KCTS_MODULE\" %#lx", found->address);
    FILE *answer = ask(command);
    if (!answer)
        return;
    while (fgets(line, sizeof line, answer) && !strchr(line, '?') && !strstr(line, end_mark)) {
        size_t used = strlen(place);
        snprintf(place + used, size - used, "%s %.*s", used ? " from" : ", at",
                 (int)strcspn(line, " \n"), line);
    }
    pclose(answer);
}

bool explore_has_bare_instruction(const char *path, char *complaint, size_t size) {
    setenv("KCTS_MODULE", path, 1);
    FILE *listing = ask("objdump -dC --no-show-raw-insn -- \"$KCTS_MODULE\"");
    finding found = {0};
    bool is_whole = false;
    char *line = NULL;
    for (size_t room = 0; listing && getline(&line, &room, listing) > 0;) {
        line[strcspn(line, "\n")] = '\0';
        is_whole = strcmp(line, end_mark) == 0;
        if (is_bare(line, &found))
            break;
    }
    free(line);
    if (listing)
        pclose(listing);
    if (*found.instruction) {
        char place[256] = "";
        locate(&found, place, sizeof place);
        snprintf(complaint, size,
                 "%s has `%s` in %s%s, and the explorer cannot see that instruction. In this "
                 "build, use standard atomics in place of assembly, a loop of compare-and-exchange "
                 "for a maximum, a minimum or a floating-point update, and the C library for a "
                 "system call; and exempt no function from the flags",
                 path, found.instruction, found.function, place);
    } else if (!is_whole) {
        snprintf(complaint, size,
                 "objdump, of binutils, is needed to read the code of %s, and failed", path);
    }
    return !is_whole;
}
