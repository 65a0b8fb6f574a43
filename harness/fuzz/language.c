/* The operations, their arguments, and where each may stand. */
#include "program.h"

#include <string.h>

/* The operations of kotlinx.coroutines lean on each other, so they come as one set. */
#define KOTLINX "context interception cancellable dispatchers delay jobs builders"

/* The first choice of each list is the simplest, which shrinking tends to. */
static const fuzz_choice ways[] = {{"or-return", ""},
                                   {"create-unintercepted", "create"},
                                   {"create", "create"},
                                   {"start-coroutine", "create"},
                                   {0}};
static const fuzz_choice functions[] = {
    {"lambda", ""}, {"reference", ""}, {"hand-written", ""}, {0}};
#define CONTEXTS                                                                                   \
    {"inherited", ""}, {"interceptor", "context interception"}, {"first", KOTLINX},                \
        {"second", KOTLINX}, {                                                                     \
        "unconfined", KOTLINX                                                                      \
    }
static const fuzz_choice contexts[] = {CONTEXTS, {0}};
static const fuzz_choice switches[] = {CONTEXTS, {"non-cancellable", ""}, {0}};
static const fuzz_choice modes[] = {
    {"default", ""}, {"lazy", ""}, {"atomic", ""}, {"undispatched", ""}, {0}};
static const fuzz_choice parents[] = {{"own-job", ""}, {"no-parent", ""}, {"newest-job", ""}, {0}};
#define OUTCOMES                                                                                   \
    {"value", ""}, {"error", ""}, {                                                                \
        "cancellation", ""                                                                         \
    }
static const fuzz_choice outcomes[] = {OUTCOMES, {0}};
static const fuzz_choice resumes[] = {
    OUTCOMES, {"undispatched", KOTLINX}, {"on-cancellation", KOTLINX " on-cancellation"}, {0}};
static const fuzz_choice throws[] = {{"error", ""}, {"cancellation", ""}, {0}};
static const fuzz_choice causes[] = {{"no-cause", ""}, {"cause", ""}, {0}};
static const fuzz_choice suspensions[] = {
    {"raw", ""}, {"intercepted", "interception"}, {"safe", "safe"}, {"cancellable", KOTLINX}, {0}};
static const fuzz_choice jobs[] = {
    {"plain", ""}, {"supervisor", ""}, {"deferred", "deferred"}, {0}};
static const fuzz_choice scopes[] = {{"plain", ""}, {"supervisor", ""}, {0}};
static const fuzz_choice timeouts[] = {{"throws", ""}, {"or-null", ""}, {0}};
static const fuzz_choice numbers[] = {{"0", ""}, {"1", ""}, {"2", ""}, {"3", ""}, {0}};

const fuzz_form fuzz_forms[] = {
    [FUZZ_START] = {"start", "", FUZZ_ANYWHERE, FUZZ_COROUTINE, 5, {ways, functions, contexts}},
    [FUZZ_RESUME] = {"resume", "", FUZZ_ANYWHERE, 0, 6, {numbers, resumes}},
    [FUZZ_CANCEL_CONTINUATION] =
        {"cancel-continuation", KOTLINX, FUZZ_ANYWHERE, 0, 2, {numbers, causes}},
    [FUZZ_LAUNCH] =
        {"launch", KOTLINX, FUZZ_ANYWHERE, FUZZ_COROUTINE, 9, {contexts, modes, parents}},
    [FUZZ_ASYNC] = {"async",
                    KOTLINX " deferred",
                    FUZZ_ANYWHERE,
                    FUZZ_COROUTINE,
                    3,
                    {contexts, modes, parents}},
    [FUZZ_JOB] = {"job", KOTLINX, FUZZ_ANYWHERE, 0, 2, {jobs, parents}},
    [FUZZ_COMPLETE] = {"complete", KOTLINX, FUZZ_ANYWHERE, 0, 2, {numbers, outcomes}},
    [FUZZ_CANCEL] = {"cancel", KOTLINX, FUZZ_ANYWHERE, 0, 5, {numbers, causes}},
    [FUZZ_START_JOB] = {"start-job", KOTLINX, FUZZ_ANYWHERE, 0, 1, {numbers}},
    [FUZZ_ON_COMPLETION] = {"on-completion", KOTLINX, FUZZ_ANYWHERE, FUZZ_CALLBACK, 2, {numbers}},
    [FUZZ_STATES] = {"states", KOTLINX, FUZZ_ANYWHERE, 0, 2, {0}},
    [FUZZ_SUPPRESSED] = {"suppressed", "exceptions", FUZZ_ANYWHERE, 0, 1, {0}},
    [FUZZ_RUN] = {"run", KOTLINX, FUZZ_TOP, 0, 6, {0}},
    [FUZZ_RUN_ALL] = {"run-all", KOTLINX, FUZZ_TOP, 0, 6, {0}},
    [FUZZ_ADVANCE] = {"advance", KOTLINX, FUZZ_TOP, 0, 3, {numbers}},
    [FUZZ_THROW] = {"throw", "", FUZZ_COROUTINE, 0, 4, {throws}},
    [FUZZ_CALL] = {"call", "", FUZZ_COROUTINE, FUZZ_COROUTINE, 2, {0}},
    [FUZZ_TRY] = {"try", "", FUZZ_COROUTINE, FUZZ_COROUTINE, 4, {0}},
    [FUZZ_SUSPEND] = {"suspend", "", FUZZ_COROUTINE, FUZZ_CALLBACK, 10, {suspensions}},
    [FUZZ_YIELD] = {"yield", KOTLINX, FUZZ_COROUTINE, 0, 4, {0}},
    [FUZZ_DELAY] = {"delay", KOTLINX, FUZZ_COROUTINE, 0, 5, {numbers}},
    [FUZZ_JOIN] = {"join", KOTLINX, FUZZ_COROUTINE, 0, 3, {numbers}},
    [FUZZ_AWAIT] = {"await", KOTLINX " deferred", FUZZ_COROUTINE, 0, 3, {numbers}},
    [FUZZ_SCOPE] = {"scope", KOTLINX, FUZZ_COROUTINE, FUZZ_COROUTINE, 4, {scopes}},
    [FUZZ_WITH_CONTEXT] = {"with-context", KOTLINX, FUZZ_COROUTINE, FUZZ_COROUTINE, 4, {switches}},
    [FUZZ_TIMEOUT] =
        {"timeout", KOTLINX " timeouts", FUZZ_COROUTINE, FUZZ_COROUTINE, 4, {numbers, timeouts}},
    [FUZZ_ENSURE_ACTIVE] = {"ensure-active", KOTLINX, FUZZ_COROUTINE, 0, 1, {0}},
};

int fuzz_end_of(const fuzz_program *program, int index) {
    int end = index + 1;
    while (end < program->length &&
           program->operations[end].depth > program->operations[index].depth)
        end++;
    return end;
}

bool fuzz_is_valid(const fuzz_program *program) {
    /* By depth. A wait that no cancellation can end might never end, and would leak. */
    unsigned places[FUZZ_MAX_OPERATIONS + 1] = {FUZZ_TOP};
    bool may_wait[FUZZ_MAX_OPERATIONS + 1] = {true};
    for (int i = 0; i < program->length; i++) {
        const fuzz_operation *each = &program->operations[i];
        bool waits = each->code == FUZZ_JOIN || each->code == FUZZ_AWAIT;
        bool shields =
            each->code == FUZZ_WITH_CONTEXT && each->arguments[0] == FUZZ_NON_CANCELLABLE;
        if (!(fuzz_forms[each->code].places & places[each->depth]) ||
            (waits && !may_wait[each->depth]))
            return false;
        places[each->depth + 1] = fuzz_forms[each->code].body;
        may_wait[each->depth + 1] = may_wait[each->depth] && !shields;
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

static bool has_word(const char *list, const char *wanted, size_t wanted_length) {
    const char *word;
    for (size_t length; (length = next_word(&list, &word));)
        if (length == wanted_length && memcmp(word, wanted, length) == 0)
            return true;
    return false;
}

bool fuzz_offers(const char *capabilities, const char *needs) {
    const char *word;
    for (size_t length; (length = next_word(&needs, &word));)
        if (!has_word(capabilities, word, length))
            return false;
    return true;
}

static void add_needs(fuzz_text *all, const char *needs) {
    const char *word;
    for (size_t length; (length = next_word(&needs, &word));) {
        size_t used = strlen(all->text);
        if (!has_word(all->text, word, length))
            snprintf(all->text + used, sizeof all->text - used, " %.*s", (int)length, word);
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
