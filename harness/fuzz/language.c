/* The operations, their arguments, and where each may stand. */
#include "program.h"

#include <string.h>

/* Entries that the interpreter calls together. */
#define CONTEXT " context.context_of context.get context.plus "
#define DISPATCHER CONTEXT " dispatchers.dispatcher_new dispatchers.run "
#define CLOCK DISPATCHER " interception.key delay.dispatcher_new "
#define JOB " jobs.key jobs.cancel jobs.is_active jobs.is_completed jobs.is_cancelled "
#define BUILDER DISPATCHER JOB " interception.key jobs.exception_handler_new "
#define CANCELLABLE                                                                                \
    " cancellable.suspend_cancellable_coroutine cancellable.invoke_on_cancellation"                \
    " cancellable.is_active cancellable.is_completed cancellable.is_cancelled "

/* The first choice of each list is the simplest, which shrinking tends to. */
static const fuzz_choice ways[] = {
    {"or-return", "core.start_unintercepted_or_return"},
    {"create-unintercepted", "create.create_coroutine_unintercepted"},
    {"create", "create.create_coroutine"},
    {"start-coroutine", "create.start_coroutine"},
    {0}};
static const fuzz_choice functions[] = {
    {"lambda", ""}, {"reference", ""}, {"hand-written", ""}, {0}};
/* clang-format off */
#define CONTEXTS \
    {"inherited", ""}, \
    {"interceptor", CONTEXT "interception.interceptor_new interception.wrapper_new"}, \
    {"first", DISPATCHER}, \
    {"second", DISPATCHER}, \
    {"unconfined", CONTEXT "dispatchers.unconfined"}
#define OUTCOMES {"value", ""}, {"error", ""}, {"cancellation", ""}
/* clang-format on */
static const fuzz_choice contexts[] = {CONTEXTS, {0}};
static const fuzz_choice switches[] = {CONTEXTS, {"non-cancellable", "jobs.non_cancellable"}, {0}};
static const fuzz_choice modes[] = {
    {"default", ""}, {"lazy", ""}, {"atomic", ""}, {"undispatched", ""}, {0}};
static const fuzz_choice parents[] = {{"own-job", ""}, {"no-parent", ""}, {"newest-job", ""}, {0}};
static const fuzz_choice outcomes[] = {OUTCOMES, {0}};
static const fuzz_choice resumes[] = {
    OUTCOMES,
    {"undispatched", CANCELLABLE DISPATCHER "interception.key cancellable.resume_undispatched"},
    {"on-cancellation", CANCELLABLE "on-cancellation.resume"},
    {0}};
static const fuzz_choice throws[] = {{"error", ""}, {"cancellation", ""}, {0}};
static const fuzz_choice causes[] = {{"no-cause", ""}, {"cause", ""}, {0}};
static const fuzz_choice suspensions[] = {
    {"raw", "core.suspend_unintercepted_or_return"},
    {"intercepted", "core.suspend_unintercepted_or_return interception.intercepted"},
    {"safe", "safe.suspend_coroutine"},
    {"cancellable", CANCELLABLE},
    {0}};
static const fuzz_choice jobs[] = {{"plain", "jobs.job_new"},
                                   {"supervisor", "jobs.supervisor_new"},
                                   {"deferred", "deferred.deferred_new deferred.complete_with"},
                                   {0}};
static const fuzz_choice scopes[] = {
    {"plain", "builders.coroutine_scope"}, {"supervisor", "builders.supervisor_scope"}, {0}};
static const fuzz_choice timeouts[] = {
    {"throws", "timeouts.with_timeout"}, {"or-null", "timeouts.with_timeout_or_null"}, {0}};
static const fuzz_choice numbers[] = {{"0", ""}, {"1", ""}, {"2", ""}, {"3", ""}, {0}};

const fuzz_form fuzz_forms[] = {
    [FUZZ_START] = {"start", "", FUZZ_ANYWHERE, FUZZ_COROUTINE, 5, {ways, functions, contexts}},
    [FUZZ_RESUME] = {"resume", "", FUZZ_ANYWHERE, 0, 6, {numbers, resumes}},
    [FUZZ_CANCEL_CONTINUATION] = {"cancel-continuation",
                                  CANCELLABLE "cancellable.cancel",
                                  FUZZ_ANYWHERE,
                                  0,
                                  2,
                                  {numbers, causes}},
    [FUZZ_LAUNCH] = {"launch",
                     BUILDER "builders.launch",
                     FUZZ_ANYWHERE,
                     FUZZ_COROUTINE,
                     9,
                     {contexts, modes, parents}},
    [FUZZ_ASYNC] = {"async",
                    BUILDER "builders.async",
                    FUZZ_ANYWHERE,
                    FUZZ_COROUTINE,
                    3,
                    {contexts, modes, parents}},
    [FUZZ_JOB] = {"job", JOB, FUZZ_ANYWHERE, 0, 2, {jobs, parents}},
    [FUZZ_COMPLETE] = {"complete", JOB "jobs.complete", FUZZ_ANYWHERE, 0, 2, {numbers, outcomes}},
    [FUZZ_CANCEL] = {"cancel", JOB, FUZZ_ANYWHERE, 0, 5, {numbers, causes}},
    [FUZZ_START_JOB] = {"start-job", JOB "jobs.start", FUZZ_ANYWHERE, 0, 1, {numbers}},
    [FUZZ_ON_COMPLETION] = {"on-completion",
                            JOB "jobs.invoke_on_completion",
                            FUZZ_ANYWHERE,
                            FUZZ_CALLBACK,
                            2,
                            {numbers}},
    [FUZZ_STATES] = {"states", "", FUZZ_ANYWHERE, 0, 2, {0}},
    [FUZZ_SUPPRESSED] = {"suppressed", "exceptions.suppressed", FUZZ_ANYWHERE, 0, 1, {0}},
    [FUZZ_RUN] = {"run", DISPATCHER, FUZZ_TOP, 0, 6, {0}},
    [FUZZ_RUN_ALL] = {"run-all", DISPATCHER, FUZZ_TOP, 0, 6, {0}},
    [FUZZ_ADVANCE] = {"advance", CLOCK, FUZZ_TOP, 0, 3, {numbers}},
    [FUZZ_THROW] = {"throw", "", FUZZ_COROUTINE, 0, 4, {throws}},
    [FUZZ_CALL] = {"call", "", FUZZ_COROUTINE, FUZZ_COROUTINE, 2, {0}},
    [FUZZ_TRY] = {"try", "", FUZZ_COROUTINE, FUZZ_COROUTINE, 4, {0}},
    [FUZZ_SUSPEND] = {"suspend", "", FUZZ_COROUTINE, FUZZ_CALLBACK, 10, {suspensions}},
    [FUZZ_YIELD] = {"yield", "dispatchers.yield", FUZZ_COROUTINE, 0, 4, {0}},
    [FUZZ_DELAY] =
        {"delay",
         CLOCK "delay.delay cancellable.invoke_on_cancellation cancellable.resume_undispatched",
         FUZZ_COROUTINE,
         0,
         5,
         {numbers}},
    [FUZZ_JOIN] = {"join", JOB "jobs.join", FUZZ_COROUTINE, 0, 3, {numbers}},
    [FUZZ_AWAIT] = {"await", JOB "deferred.await", FUZZ_COROUTINE, 0, 3, {numbers}},
    [FUZZ_SCOPE] = {"scope", CONTEXT, FUZZ_COROUTINE, FUZZ_COROUTINE, 4, {scopes}},
    [FUZZ_WITH_CONTEXT] = {"with-context",
                           CONTEXT "builders.with_context",
                           FUZZ_COROUTINE,
                           FUZZ_COROUTINE,
                           4,
                           {switches}},
    [FUZZ_TIMEOUT] = {"timeout", CLOCK, FUZZ_COROUTINE, FUZZ_COROUTINE, 4, {numbers, timeouts}},
    [FUZZ_ENSURE_ACTIVE] =
        {"ensure-active", CONTEXT "jobs.ensure_active", FUZZ_COROUTINE, 0, 1, {0}},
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
