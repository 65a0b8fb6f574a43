/* The attempt of a sweep, which may take several processes: one for each time that it broke off,
 * and some to shorten what it found. */
#ifndef KCTS_RUNNER_SWEPT_H
#define KCTS_RUNNER_SWEPT_H

#include "../sweeps/sweep.h"
#include "attempt.h"

struct swept {
    struct sweep sweep;
    struct strings left_out; /* The operations that it went on without. */
    struct strings lacking;  /* The entries that the adapter lacks. */
    char *traced;            /* The name of the fault whose schedule the attempt has kept. */
    size_t breakdowns, shrinkings;
    bool is_cut_short; /* Its last process, but for those that shrink, did not play to the end. */
    bool has_probed;   /* The present plan starts with a sequence that broke off unseen. */
    double seconds;    /* Of its earlier processes. */
    /* The first breakdown, while the attempt goes on. */
    enum verdict verdict;
    char *fault;
    struct evidence evidence;
};

void swept_begin(struct attempt *attempt);
/* Takes a line `kcts: sweep`, and returns whether it has ended a sequence. */
bool swept_hear(struct attempt *attempt, const char *text);
void swept_round(struct attempt *attempt);
void swept_end(struct attempt *attempt);
/* Once its process has ended: makes the attempt pending again, if there is more to play. */
bool swept_goes_on(struct attempt *attempt, bool may_shrink);
/* Gives it its verdict and its logs. It does nothing to another attempt, or a second time. */
void swept_conclude(struct attempt *attempt);
void swept_free(struct swept *swept);

/* What to ask a program for: the case's id, and a plan if that is not the sweep's own. The caller
 * frees it. */
char *attempt_request(const struct attempt *attempt);
/* Whether the fault counts against the attempt, as a departure does only in a strict run that
 * breaks no contract. */
bool swept_counts(const struct attempt *attempt, const struct fault *fault);
/* The first of those, or null, as for any attempt that is no sweep's. */
const struct fault *swept_first_fault(const struct attempt *attempt);
/* Whether one of those needs no race. */
bool swept_is_steady(const struct attempt *attempt);
/* The requirements that the attempt bears on: of a sweep, those that it broke, or else those that
 * it applied. The caller frees the list. */
struct strings attempt_rules(const struct attempt *attempt);
/* The same for the observed requirements from which it could depart. */
struct strings attempt_freedoms(const struct attempt *attempt);

#endif
