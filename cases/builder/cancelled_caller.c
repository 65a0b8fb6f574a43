/* A caller that is already cancelled gives a builder another job, of each kind. */
#include <case.h>

enum builder {
    WITH_CONTEXT,
    WITH_CONTEXT_AND_ELEMENT,
    WITH_CONTEXT_ELSEWHERE,
    LAUNCH
};

static const k_step *build(k_ref given, k_code block) {
    switch (k_parameter()) {
    case WITH_CONTEXT:
        return s_with_context(given, block);
    case WITH_CONTEXT_AND_ELEMENT:
        return s_with_context(k_plus(given, k_element("element", k_key())), block);
    case WITH_CONTEXT_ELSEWHERE:
        return s_with_context(k_plus(given, k_queue_dispatcher("other")), block);
    default:
        return s_launch(given, KCTS_START_DEFAULT, block);
    }
}

static void call_with(const char *kind, k_ref given) {
    k_code block = k_steps(s_yield(), s_log(kind));
    k_calls("caller", k_steps(s_cancel_self(), build(given, block), s_value(k_unit())));
    k_run_all();
    k_cancel(given, NULL);
}

static void with_each_job(void) {
    call_with("under-job", k_job(NULL));
    call_with("under-supervisor", k_supervisor_job(NULL));
    k_ref completing = k_job(NULL);
    (void)k_job(completing);
    (void)k_complete(completing);
    call_with("under-completing", completing);
}

#define NEEDS "context dispatchers jobs builders"
#define BLOCK_THEN(ending)                                                                         \
    "main  under-job\n"                                                                            \
    "main  caller  " ending                                                                        \
    "\n"                                                                                           \
    "main  under-supervisor\n"                                                                     \
    "main  caller  " ending                                                                        \
    "\n"                                                                                           \
    "main  under-completing\n"                                                                     \
    "main  caller  " ending "\n"

static const k_case cases[] = {
    {"builder/cancelled-caller/with-a-given-job", "BUILDER-32", NEEDS, with_each_job,
     K_WITH(WITH_CONTEXT), BLOCK_THEN("value unit")},
    {"builder/cancelled-caller/with-a-given-job-and-element", "BUILDER-32", NEEDS, with_each_job,
     K_WITH(WITH_CONTEXT_AND_ELEMENT), BLOCK_THEN("value unit")},
    {"builder/cancelled-caller/with-a-given-job-and-dispatcher", "BUILDER-32 BUILDER-23", NEEDS,
     with_each_job, K_WITH(WITH_CONTEXT_ELSEWHERE), BLOCK_THEN("cancelled")},
    {"builder/cancelled-caller/launches-under-a-given-job", "BUILDER-9", NEEDS, with_each_job,
     K_WITH(LAUNCH),
     "main  caller  value unit\n"
     "main  under-job\n"
     "main  caller  value unit\n"
     "main  under-supervisor\n"
     "main  caller  value unit\n"
     "main  under-completing\n"},
};
K_CASES(cases);
