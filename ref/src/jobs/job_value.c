/* The value of a deferred, which may well be the deferred itself, or its scope. */
#include "../objects/cycles.h"
#include "job.h"

static kont_value job_reference_at(void *object, size_t index) {
    kont_job *self = object;
    return index == 0 && self->shows_value ? self->value : kont__no_value();
}

static void drop_value(void *object) {
    kont_job *self = object;
    kont_value value = self->value;
    self->value = kont_null();
    kont_value_release(value);
}

void kont__job_note_value(kont_job *job) {
    kont__mutex_lock(&kont__cycles_lock);
    bool is_noted = kont__note_reference(&job->node.object, job->value);
    job->shows_value = is_noted;
    kont__mutex_unlock(&kont__cycles_lock);
    if (KONT__OOM(!is_noted)) {
        drop_value(job);
        kont__uncaught(kont__job_cancel(job, kont_out_of_memory()));
    }
}

KONT__AT_LOAD static void define_job_value(void) {
    static const kont__cycle_class type = {job_reference_at, drop_value};
    kont__cycle_classes[KONT__JOB] = &type;
}
