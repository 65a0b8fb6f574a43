/* The context that a coroutine's frames see. */
#include <case.h>

static void log_element(const char *kind, k_ref continuation) {
    k_log_value(kind, k_get(k_context_of(continuation), k_lookup("key")));
}

static void start(k_ref function, const char *element) {
    k_ref completion = k_completion(k_element(element, k_lookup("key")));
    k_log_result("start", k_start_unintercepted_or_return(function, NULL, completion));
}

static k_result callee(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(log_element("callee", f->self),
                   k_suspend_unintercepted_or_return(k_park, f->self));
    if (k_is_thrown(in))
        return in;
    log_element("callee", f->self);
    return k_return_unit();
}

static k_result caller(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(log_element("caller", f->self), k_call(callee, 0, f->self));
    if (k_is_thrown(in))
        return in;
    log_element("caller", f->self);
    return k_return_unit();
}

static k_result resumer(k_frame *f, k_result in) {
    (void)in;
    k_resume(k_unpark(), k_unit());
    log_element("resumer", f->self);
    return k_return_unit();
}

static void reaches_every_frame(void) {
    k_named("key", k_key());
    start(k_function(caller), "a");
    start(k_function(resumer), "a2");
}

static k_result looks_up(const k_ref *arguments, k_ref continuation) {
    (void)arguments;
    return k_return(k_get(k_context_of(continuation), k_lookup("key")));
}

static void reaches_frameless_function(void) {
    k_named("key", k_key());
    start(k_function(NULL, .frameless = looks_up, .kind = KCTS_REFERENCE), "a");
}

static const k_case cases[] = {
    {"context/coroutine/same-in-every-frame-whoever-resumes", "CONTEXT-10", "context",
     reaches_every_frame, NULL,
     "main  caller      a\n"
     "main  callee      a\n"
     "main  start       suspended\n"
     "main  callee      a\n"
     "main  caller      a\n"
     "main  completion  value unit\n"
     "main  resumer     a2\n"
     "main  start       value unit\n"},
    {"context/coroutine/reaches-a-function-reference", "CONTEXT-10", "context",
     reaches_frameless_function, NULL, "main  start  value a\n"},
};
K_CASES(cases);
