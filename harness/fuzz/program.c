/* The shape of a program, and what it needs of a runtime. */
#include "program.h"

#include <string.h>

int fuzz_end_of(const fuzz_program *program, int index) {
    int end = index + 1;
    while (end < program->length &&
           program->operations[end].depth > program->operations[index].depth)
        end++;
    return end;
}

unsigned fuzz_place_in(const fuzz_operation *operation, unsigned place) {
    const fuzz_form *form = &fuzz_forms[operation->code];
    bool is_builder = operation->code == FUZZ_LAUNCH || operation->code == FUZZ_ASYNC;
    /* What can stand at the top has a body that runs apart from the code around it. */
    unsigned kept = form->places & FUZZ_TOP && !is_builder ? FUZZ_UNSHIELDED : FUZZ_CONDITIONS;
    if (operation->code == FUZZ_WITH_CONTEXT && operation->arguments[0] == FUZZ_NON_CANCELLABLE)
        kept &= ~(unsigned)FUZZ_UNSHIELDED;
    return form->body | (place & kept);
}

bool fuzz_may_stand(fuzz_code code, unsigned place) {
    unsigned asked = fuzz_forms[code].places;
    return asked & place & ~(unsigned)FUZZ_CONDITIONS && !(asked & FUZZ_CONDITIONS & ~place);
}

bool fuzz_is_valid(const fuzz_program *program) {
    unsigned places[FUZZ_MAX_OPERATIONS + 1] = {FUZZ_TOP | FUZZ_UNSHIELDED}; /* by depth */
    for (int i = 0; i < program->length; i++) {
        const fuzz_operation *each = &program->operations[i];
        if (!fuzz_may_stand(each->code, places[each->depth]))
            return false;
        places[each->depth + 1] = fuzz_place_in(each, places[each->depth]);
    }
    return true;
}

/* Moves past the next word of a list, and returns its length: 0 at the end. */
static size_t next_word(const char **list, const char **word) {
    *word = *list + strspn(*list, " ");
    size_t length = strcspn(*word, " ");
    *list = *word + length;
    return length;
}

/* A word that is an entry also stands for its capability. */
static bool has_word(const char *list, const char *wanted, size_t length) {
    const char *word;
    while (next_word(&list, &word))
        if (strncmp(word, wanted, length) == 0 && strcspn(word + length, " .") == 0)
            return true;
    return false;
}

bool fuzz_mentions(const char *needs, const char *name) {
    return has_word(needs, name, strlen(name));
}

static void add_needs(fuzz_text *all, const char *needs) {
    for (const char *entry; next_word(&needs, &entry);) {
        size_t used = strlen(all->text), length = strcspn(entry, ".");
        if (!has_word(all->text, entry, length))
            snprintf(all->text + used, sizeof all->text - used, " %.*s", (int)length, entry);
    }
}

fuzz_text fuzz_needs(const fuzz_program *program) {
    fuzz_text all = {"core"};
    for (int i = 0; i < program->length; i++) {
        const fuzz_operation *each = &program->operations[i];
        const fuzz_form *form = &fuzz_forms[each->code];
        add_needs(&all, form->needs);
        for (int a = 0; a < FUZZ_MAX_ARGUMENTS && form->arguments[a]; a++)
            add_needs(&all, form->arguments[a][each->arguments[a]].needs);
    }
    return all;
}
