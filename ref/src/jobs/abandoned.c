/* Jobs that go on although nobody can reach them, until kont_shutdown. Each has a stand-in among
 * the children of one static job, and the end of either cancels the other. */
#include "job.h"

static const kont__job_class abandoned_class = {"UntilShutdown", .bodiless = true};
static kont_job keeper = {.node.object.type = KONT__JOB,
                          .type = &abandoned_class,
                          .phase = KONT__ACTIVE,
                          .is_active = true};

static kont_exception *cancel_partner(kont_value job, kont_exception *cause) {
    (void)cause;
    return kont_job_cancel(kont_as_object(job), NULL);
}

static kont_exception *cancel_at_the_end_of(kont_job *job, kont_job *partner) {
    kont_disposable *handle;
    kont_exception *thrown = kont_job_invoke_on_completion(
        job, (kont_handler){cancel_partner, kont_object(partner)}, &handle);
    kont_release(handle);
    return thrown;
}

void kont__abandon(kont_job *job) {
    kont_job *stand_in = kont__job_new(&abandoned_class);
    if (!KONT__OOM(!stand_in)) {
        kont__job_attach(stand_in, &keeper);
    }
    if (KONT__OOM(!stand_in || cancel_at_the_end_of(stand_in, job) ||
                  cancel_at_the_end_of(job, stand_in))) {
        kont__uncaught(stand_in ? kont_job_cancel(stand_in, NULL) : NULL);
        kont__uncaught(kont_job_cancel(job, NULL));
    }
    kont_release(stand_in);
}

bool kont__cancel_abandoned(void) {
    for (bool had_any = false;; had_any = true) {
        kont__lock(&keeper.lock);
        kont_job *stand_in = kont_retain(keeper.first_child);
        kont__unlock(&keeper.lock);
        if (!stand_in) {
            return had_any;
        }
        kont__uncaught(kont_job_cancel(stand_in, NULL));
        kont_release(stand_in);
    }
}
