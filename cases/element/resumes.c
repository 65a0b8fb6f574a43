/* A ThreadContextElement, with each way to start a coroutine, to resume it, and to return to it. */
#include <case.h>

static void each_start(void) {
    static const kcts_start starts[] = {KCTS_START_DEFAULT, KCTS_START_LAZY, KCTS_START_ATOMIC,
                                        KCTS_START_UNDISPATCHED};
    k_ref scope = k_plus(k_scope_of(NULL), k_thread_local_element("a", k_key()));
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        k_start(k_async(scope, starts[i],
                        k_function_of(K_IN_SCOPE, k_steps(s_log_thread_local("body")))));
        k_run_all();
        k_log_thread_local("after");
    }
}

/* Whoever ends the wait has the element `b`, or none. */
static void each_return(void) {
    k_ref key = k_key(), b = k_thread_local_element("b", key);
    k_code child = k_steps(s_launch(b, KCTS_START_DEFAULT, k_steps(s_yield())));
    k_code fails = k_steps(s_yield(), s_throw("error"));
    k_ref scope = k_plus(k_timed_scope_of(NULL), k_thread_local_element("a", key));
    k_call_in("call", scope,
              k_steps(s_yield(), s_log_thread_local("yield"), s_delay(1),
                      s_log_thread_local("delay"), s_coroutine_scope(child),
                      s_log_thread_local("scope"), s_with_context(b, child),
                      s_log_thread_local("child"),
                      s_with_context(k_plus(b, k_queue_dispatcher("other")),
                                     k_steps(s_log_thread_local("there"))),
                      s_log_thread_local("back"),
                      s_log_ending("inner", k_steps(s_with_context(b, fails))),
                      s_log_thread_local("failure"),
                      s_log_ending("inner", k_steps(s_with_context(b, k_steps(s_throw("error"))))),
                      s_log_thread_local("at-once")));
    k_pass_until(1);
    k_log_thread_local("after");
}

static void nested_coroutine(void) {
    k_ref key = k_key();
    k_ref inner = k_plus(k_unconfined(), k_thread_local_element("b", key));
    k_ref gate = k_job(NULL);
    k_call_in("inner", inner, k_steps(s_join(gate), s_log_thread_local("resumed")));
    k_call_in("outer", k_plus(k_scope_of(NULL), k_thread_local_element("a", key)),
              k_steps(s_yield(), s_cancel(gate), s_log_thread_local("resumer")));
    k_run_all();
    k_log_thread_local("after");
}

enum {
    MANY = 20
};

/* Each element has a slot of its own, and hands its own number to its restore. */
typedef struct slot {
    int number, depth;
    k_ref key;
} slot;

static int mistakes;

static k_result updates(void *data, const k_ref *arguments) {
    slot *self = data;
    self->depth++;
    mistakes += !k_get(arguments[0], self->key) || !k_get(arguments[0], k_job_key());
    return k_return(k_int(self->number));
}

static k_result restores(void *data, const k_ref *arguments) {
    slot *self = data;
    self->depth--;
    mistakes += !k_get(arguments[0], self->key) || k_as_int(arguments[1]) != self->number;
    return k_return_unit();
}

static void log_updated(const char *kind, const slot *slots) {
    int updated = 0;
    for (int i = 0; i < MANY; i++)
        updated += slots[i].depth != 0;
    k_log_int(kind, updated);
}

static k_result counts_after_a_yield(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_yield(f->self));
    log_updated("inside", f->data);
    return in;
}

static void many_elements(void) {
    slot *slots = k_allocate(MANY * sizeof *slots);
    k_ref scope = k_scope_of(NULL);
    mistakes = 0;
    for (int i = 0; i < MANY; i++) {
        slots[i] = (slot){.number = i, .key = k_key()};
        scope = k_plus(scope, K_GET(thread_elements,
                                    element_new(slots[i].key, k_lambda_with(updates, &slots[i]),
                                                k_lambda_with(restores, &slots[i]))));
    }
    k_launch(scope, KCTS_START_DEFAULT, k_scope_block(counts_after_a_yield, .data = slots));
    k_run_all();
    log_updated("after", slots);
    k_log_int("mistakes", mistakes);
}

#define SET_AND_RESTORED                                                                           \
    "main  body   a\n"                                                                             \
    "main  after  null\n"
#define NEEDS "context threads dispatchers jobs builders thread-elements"

static const k_case cases[] = {
    {"element/resumes/each-way-to-start", "ELEMENT-2", NEEDS, each_start, NULL,
     SET_AND_RESTORED SET_AND_RESTORED SET_AND_RESTORED SET_AND_RESTORED},
    {"element/resumes/each-way-to-go-on", "ELEMENT-2 ELEMENT-3", NEEDS " cancellable delay",
     each_return, NULL,
     "main  yield    a\n"
     "main  delay    a\n"
     "main  scope    a\n"
     "main  child    a\n"
     "main  there    b\n"
     "main  back     a\n"
     "main  inner    thrown error\n"
     "main  failure  a\n"
     "main  inner    thrown error\n"
     "main  at-once  a\n"
     "main  call     value unit\n"
     "main  time     1\n"
     "main  after    null\n"},
    {"element/resumes/inside-another-coroutine", "ELEMENT-2 ELEMENT-6", NEEDS, nested_coroutine,
     NULL,
     "main  resumed  b\n"
     "main  inner    value unit\n"
     "main  resumer  a\n"
     "main  outer    value unit\n"
     "main  after    null\n"},
    {"element/resumes/each-of-many-gets-its-own-state", "ELEMENT-2", NEEDS, many_elements, NULL,
     "main  inside    20\n"
     "main  after     0\n"
     "main  mistakes  0\n"},
};
K_CASES(cases);
