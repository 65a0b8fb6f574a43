#include "patience.h"

#include "batch.h"

#include <stdlib.h>

static const double short_share = 0.2;       /* Of the limit. */
static const double ruinous_share = 2.0 / 3; /* Of the run so far. */

static bool is_short(const struct patience *patience) {
    return patience->failing && patience->limit > 0 &&
           patience->lost >= short_share * patience->limit;
}

bool patience_postpones(const struct patience *patience) {
    return patience->hung && is_short(patience);
}

/* A run that spends much of its time on cases that pass goes on. */
static bool is_over(const struct patience *patience) {
    return is_short(patience) && patience->lost >= patience->limit &&
           patience->lost >= ruinous_share * (now() - patience->started);
}

static bool is_news(const struct run *run, const struct attempt *attempt) {
    return verdict_is_failure(attempt->verdict) && attempt->verdict != VERDICT_REJECTED &&
           !run_known(run, attempt->test);
}

static void charge(struct batch *batch, double seconds) {
    double processes = 1;
    for (const struct batch *other = batch->schedule->running; other; other = other->next)
        processes += other != batch;
    batch->schedule->patience.lost += seconds / processes;
}

void patience_count_case(struct batch *batch, const struct attempt *attempt) {
    const struct run *run = batch->schedule->run;
    batch->counted += attempt->seconds;
    if (is_news(run, attempt)) {
        charge(batch, attempt->seconds);
        batch->schedule->patience.failing |= run_objects_to(run, attempt);
    }
}

void patience_count_process(struct batch *batch, bool postponed) {
    struct schedule *schedule = batch->schedule;
    bool wasted = postponed || batch->purpose == PURPOSE_INQUIRY;
    for (size_t i = 0; i < batch->session.count; i++) {
        const struct attempt *attempt = &batch->session.attempts[i];
        bool news = is_news(schedule->run, attempt);
        wasted |= news;
        schedule->patience.hung |= news && attempt->verdict == VERDICT_TIMEOUT;
    }
    if (wasted)
        charge(batch, now() - batch->started - batch->counted);
}

/* Whether a batch that waits could only add detail to a run that fails already. */
static bool is_luxury(const struct batch *batch) {
    return batch->purpose == PURPOSE_EXIT ||
           (batch->purpose == PURPOSE_RECHECK && result_failed(batch->results[0]));
}

void patience_economize(struct schedule *schedule) {
    struct patience *patience = &schedule->patience;
    if (!is_short(patience))
        return;
    size_t postponed = 0;
    for (struct batch **link = &schedule->waiting, *batch; (batch = *link);) {
        postponed += batch->purpose == PURPOSE_POSTPONED;
        if (is_luxury(batch)) {
            *link = batch->next;
            batch_free(batch);
        } else {
            link = &batch->next;
        }
    }
    bool more_to_run = schedule->waiting != NULL;
    for (const struct batch *batch = schedule->running; batch; batch = batch->next)
        more_to_run |= batch->closed + 1 < batch->session.count;
    if (!more_to_run || !is_over(patience))
        return;
    char *more =
        postponed ? format(", and at least %zu more cases seem to hang", postponed) : copy("");
    run_stop(schedule->run,
             format("its failures cost more than %g s%s; to go on, raise --patience%s",
                    patience->limit, more, patience->hung ? " or lower --timeout" : ""),
             false);
    free(more);
}
