/* Blocks that start in place, whatever the dispatcher is doing and whatever their kind. */
#include "shared.h"

static k_result launches_undispatched(k_ref caller) {
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "inner", builder_returns);
    return k_return_unit();
}

static void inside_unconfined(void) {
    (void)k_launch(k_unconfined(), KCTS_START_DEFAULT,
                   builder_block("outer", launches_undispatched));
}

static k_result launches_unconfined(k_ref caller) {
    (void)caller;
    (void)k_launch(k_unconfined(), KCTS_START_DEFAULT, builder_block("inner", builder_returns));
    return k_return_unit();
}

static void around_unconfined(void) {
    k_ref block = builder_block("outer", launches_unconfined);
    (void)k_launch(k_unconfined(), KCTS_START_UNDISPATCHED, block);
}

static k_result waits(const k_ref *arguments, k_ref caller) {
    (void)arguments;
    return builder_waits(caller);
}

static void reference(void) {
    k_ref block = k_scope_block(NULL, .frameless = waits, .kind = KCTS_REFERENCE);
    k_ref job = k_launch(k_queue_dispatcher("queue"), KCTS_START_UNDISPATCHED, block);
    k_resume(k_unpark(), k_unit());
    k_log_job_state("job", job);
    k_run_all();
    k_log_job_state("job", job);
}

static const k_case cases[] = {
    {"builder/undispatched/does-not-wait-in-the-event-loop", "BUILDER-5",
     "context dispatchers builders", inside_unconfined, NULL,
     "main  inner  value \"value\"\n"
     "main  outer  value unit\n"},
    {"builder/undispatched/forms-no-event-loop", "BUILDER-5", "dispatchers builders",
     around_unconfined, NULL,
     "main  inner  value \"value\"\n"
     "main  outer  value unit\n"},
    {"builder/undispatched/reference-resumes-through-the-dispatcher", "BUILDER-5",
     "cancellable dispatchers jobs builders", reference, NULL,
     "main  waiting\n"
     "main  job  active\n"
     "main  job  completed\n"},
};
K_CASES(cases);
