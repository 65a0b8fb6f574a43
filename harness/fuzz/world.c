/* What a running program has made, and how its operations refer to that. */
#include "interpreter.h"

struct fuzz_world fuzz_world;

static k_result forward(k_ref wrapped, k_result result) {
    k_log_result("wrapper", result);
    return k_try_resume_with(wrapped, result);
}

static k_result intercept(k_ref continuation) {
    k_ref wrapper = k_wrapper(continuation, forward);
    k_log_value("intercept", wrapper);
    return k_return(wrapper);
}

static k_result release(k_ref wrapper) {
    k_log_value("release", wrapper);
    return k_return_unit();
}

static bool has_job_of_its_own(fuzz_code code) {
    return code == FUZZ_LAUNCH || code == FUZZ_ASYNC || code == FUZZ_SCOPE ||
           code == FUZZ_TIMEOUT || code == FUZZ_WITH_CONTEXT || code == FUZZ_PRODUCE ||
           code == FUZZ_CHANNEL_FLOW;
}

/* Marks each body in turn, so the innermost operation that decides has the last word. */
static void find_loops(void) {
    for (int index = 0; index < fuzz_world.program.length; index++) {
        fuzz_code code = fuzz_operation_at(index)->code;
        bool loops = code == FUZZ_CONSUME_EACH || fuzz_forms[code].family >= FUZZ_OF_FLOWS;
        fuzz_world.has_loops |= loops;
        for (int i = index + 1; i < fuzz_end_of(&fuzz_world.program, index); i++)
            fuzz_world.is_in_loop[i] =
                (loops || fuzz_world.is_in_loop[i]) && !has_job_of_its_own(code);
    }
}

void fuzz_prepare_world(void) {
    fuzz_text needs = fuzz_needs(&fuzz_world.program);
    fuzz_world = (struct fuzz_world){
        .program = fuzz_world.program,
        .has_contexts = fuzz_mentions(needs.text, "context"),
        .has_clock = fuzz_mentions(needs.text, "delay"),
    };
    find_loops();
    k_log_dispatches();
}

const fuzz_operation *fuzz_operation_at(int index) {
    return &fuzz_world.program.operations[index];
}

fuzz_text fuzz_label(int index, const char *suffix) {
    fuzz_text label;
    snprintf(label.text, sizeof label.text, "%d:%s%s", index + 1,
             fuzz_forms[fuzz_operation_at(index)->code].word, suffix);
    return label;
}

fuzz_made *fuzz_record(fuzz_list *list, int index, k_ref object) {
    /* Only a runtime that runs a block twice fills a list, and its log already differs. */
    fuzz_made *made = &list->items[list->count < FUZZ_MAX_MADE ? list->count++ : 0];
    const fuzz_operation *maker = fuzz_operation_at(index);
    *made = (fuzz_made){
        .object = k_keep(object), .index = index, .code = maker->code, .kind = maker->arguments[0]};
    return made;
}

fuzz_made *fuzz_pick(fuzz_list *list, int back, bool (*fits)(const fuzz_made *made)) {
    fuzz_made *fitting[FUZZ_MAX_MADE];
    int count = 0;
    for (int i = list->count - 1; i >= 0; i--)
        if (!fits || fits(&list->items[i]))
            fitting[count++] = &list->items[i];
    return count ? fitting[back % count] : NULL;
}

static k_ref dispatcher(k_ref *made, const char *name) {
    if (!*made)
        *made = k_keep(fuzz_world.has_clock ? k_clock_dispatcher(name) : k_queue_dispatcher(name));
    return *made;
}

k_ref fuzz_element(int choice) {
    switch (choice) {
    case FUZZ_INTERCEPTOR:
        if (!fuzz_world.interceptor)
            fuzz_world.interceptor = k_keep(k_interceptor(intercept, release));
        return fuzz_world.interceptor;
    case FUZZ_FIRST:
        return dispatcher(&fuzz_world.first, "first");
    case FUZZ_SECOND:
        return dispatcher(&fuzz_world.second, "second");
    case FUZZ_UNCONFINED:
        return k_unconfined();
    case FUZZ_NON_CANCELLABLE:
        return k_non_cancellable();
    default:
        return NULL;
    }
}

k_ref fuzz_interceptor_in(k_ref context) {
    return context ? k_get(context, k_interceptor_key()) : NULL;
}

bool fuzz_is_queued(k_ref interceptor) {
    return interceptor &&
           (k_same(interceptor, fuzz_world.first) || k_same(interceptor, fuzz_world.second));
}

bool fuzz_is_on_queue(const fuzz_site *site) {
    return fuzz_is_queued(fuzz_interceptor_in(site->context));
}

static int number_of(int index) {
    return 100 * (fuzz_world.runs[index] - 1) + index + 1;
}

k_ref fuzz_number(int index) {
    return k_int(number_of(index));
}

k_result fuzz_outcome(int index, int choice) {
    if (choice != FUZZ_ERROR && choice != FUZZ_CANCELLATION)
        return k_return(fuzz_number(index));
    enum {
        NAME_SIZE = 32
    };
    char *name = k_allocate(NAME_SIZE);
    snprintf(name, NAME_SIZE, "%s-%d", choice == FUZZ_ERROR ? "error" : "cancellation",
             number_of(index));
    k_ref exception =
        k_exception(choice == FUZZ_ERROR ? KCTS_THROWABLE : KCTS_CANCELLATION, name, NULL);
    fuzz_record(&fuzz_world.exceptions, index, exception);
    return k_throw(exception);
}

k_ref fuzz_cause(const fuzz_site *site, int choice) {
    return site->arguments[1] ? fuzz_outcome(site->index, choice).handle : NULL;
}

k_result fuzz_skipped(void) {
    return k_return(k_string(FUZZ_SKIPPED));
}

bool fuzz_is_deferred(const fuzz_made *job) {
    return job->code == FUZZ_ASYNC || (job->code == FUZZ_JOB && job->kind == FUZZ_DEFERRED);
}
