/* What a flow that is still running keeps of its values. A value counts as one frame. */
#include "shared.h"

/* The frames of the collection itself live on, so it counts against a value that is none. */
static int frames_after(bool is_watched) {
    k_ref job = k_job(NULL);
    k_ref value = is_watched ? lifetime_payload() : k_int(1);
    k_ref flow = k_flow(k_steps(s_emit(value), s_await_cancellation()));
    k_launch_in(flow, k_plus(job, k_unconfined()));
    job = k_drop_all_but(job);
    int frames = k_live_frames();
    k_cancel(job, NULL);
    (void)k_drop_all_but(NULL);
    return frames;
}

static void forgets_what_it_has_emitted(void) {
    int without = frames_after(false);
    k_log_int("kept", frames_after(true) - without);
}

static const k_case cases[] = {
    {"lifetime/flow/forgets-what-it-has-emitted", "LIFETIME-23",
     "context destructors dispatchers jobs job-helpers flows", forgets_what_it_has_emitted, NULL,
     "main  kept  0\n"},
};
K_CASES(cases);
