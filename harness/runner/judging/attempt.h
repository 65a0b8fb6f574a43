/* One execution of one case, judged as its events arrive. */
#ifndef KCTS_RUNNER_ATTEMPT_H
#define KCTS_RUNNER_ATTEMPT_H

#include "../base/text.h"
#include "catalog.h"
#include "evidence.h"
#include "exploration.h"

enum verdict {
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_REJECTED,
    VERDICT_UNSUPPORTED,
    VERDICT_KNOWN_FAILURE,
    VERDICT_UNEXPECTED_PASS,
    VERDICT_INCONCLUSIVE
};

const char *verdict_name(enum verdict verdict);
/* Whether it is a fail, a crash, a timeout or a rejection. */
bool verdict_is_failure(enum verdict verdict);

enum {
    FORBIDDEN_LIMIT = 8
};

/* How often a race gave each log. Zeroed, it is empty. */
struct tally {
    size_t rounds;
    size_t *allowed; /* One count for each of the case's logs; null before the first round. */
    struct {
        struct log log;
        size_t count;
    } forbidden[FORBIDDEN_LIMIT];
    size_t forbidden_count;
    size_t unlisted; /* Rounds with a forbidden log that found no room above. */
};

/* Counts the log so many times, and returns whether the case allows it. */
bool tally_add(struct tally *tally, const struct test_case *test, const struct log *log,
               size_t times);
void tally_merge(struct tally *into, const struct test_case *test, const struct tally *from);
void tally_free(struct tally *tally);

enum attempt_state {
    ATTEMPT_PENDING,
    ATTEMPT_OPEN,
    ATTEMPT_CLOSED
};

/* Set `test` and zero the rest. */
struct attempt {
    const struct test_case *test;
    const struct test_case *after; /* The case before it in its process, or null. */
    enum attempt_state state;
    enum verdict verdict;   /* Meaningful once closed; none after VERDICT_UNSUPPORTED. */
    char *fault;            /* What went wrong other than the log, or why it is unsupported. */
    bool began;             /* The implementation ran it, whatever its hello says. */
    bool wrong;             /* Its log, or that of a round, is not legal. */
    bool threw;             /* An exception that the case did not make escaped from it. */
    bool at_exit;           /* The case ended, and then its process failed. */
    bool order_dependent;   /* It failed in a batch, and then the case passed alone. */
    struct log actual;      /* Of a race: the first forbidden round, or else the last round. */
    struct log round;       /* A race's events since its last round marker. */
    struct strings departs; /* The observed requirements from which its legal log departs. */
    struct log nearest;     /* Of a wrong log: a legal one that agrees with it longest. */
    struct tally tally;
    size_t contested; /* A race's rounds in which its threads ran at once, */
    bool counts_them; /* if the implementation tells. */
    char *entry;      /* The absent or invalid entry that ended it, or null. */
    bool was_refused; /* That entry is there, and does not take the arguments. */
    struct evidence evidence;
    struct exploration exploration;
    struct swept *swept; /* Of a sweep, once it has begun. */
    struct excerpt diagnostics, trace;
    double started, seconds;
};

/* Whether it went wrong by more than its log: a crash, a time-out or a breach of the protocol. */
bool attempt_broke(const struct attempt *attempt);

/* Whether it fails only because the run is strict: then its `departs` are to blame, and no
 * contract. */
bool attempt_only_departs(const struct attempt *attempt);

void attempt_begin(struct attempt *attempt);
void attempt_event(struct attempt *attempt, const struct event *event);
/* A forbidden log closes the attempt if the race is being explored. */
void attempt_round(struct attempt *attempt);
void attempt_contested(struct attempt *attempt, size_t rounds);
void attempt_end(struct attempt *attempt);
/* Ends it at an entry that is absent, or that has refused what the text names: as unsupported,
 * unless it has gone wrong already. */
void attempt_lack(struct attempt *attempt, const char *entry, const char *refused);
/* Ends it as failed, at an entry that did what the ABI forbids. */
void attempt_invalid(struct attempt *attempt, const char *entry, const char *text);
/* Fails the attempt, and takes the sentence that says why. The first fault is the one kept. */
void attempt_fault(struct attempt *attempt, char *fault);
/* Closes the attempt, whatever its state, with this verdict, and takes the sentence. */
void attempt_abort(struct attempt *attempt, enum verdict verdict, char *fault);
/* The allowed log that agrees longest with the actual one. */
const struct log *attempt_expected(const struct attempt *attempt);
void attempt_free(struct attempt *attempt);

#endif
