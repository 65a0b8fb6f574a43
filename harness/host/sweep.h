/* What the files that play a sweep share. */
#ifndef HOST_SWEEP_H
#define HOST_SWEEP_H

#include "host.h"

enum {
    HOST_DISPATCHER = K_EXCEPTION_HANDLER - 1 /* who sees what a task throws */
};

/* sweep_lines.c */
/* Adds a word to the sequence's line. */
void host_say(const char *word);
/* Ends the line, and forgets the sequence's errors. */
void host_end_line(void);
/* Until the line has ended, nothing that is told counts. */
void host_stop_listening(void);
void host_tell_result(const k_move *move, k_result result);

/* sweep.c: the move has taken effect, so it can no longer be skipped. */
void host_pass_the_point_of_refusal(void);

/* sweep_moves.c */
extern const k_operations host_call_operations;
/* Fills in the next move but one for each `ahead`, and returns whether it has something to act on.
 */
bool host_consider(const k_operation *operation, const int arguments[2], bool is_cancelled,
                   int ahead);
/* Takes the next move into the sequence, and returns it. One that suspends gets its coroutine. */
k_move *host_admit(void);
/* Takes the last one out again. */
void host_withdraw(void);
/* Makes it, on any thread. */
void host_make(k_move *move);
void host_settle(void);
/* Ends every call, and lets the tables tidy up. */
void host_end_moves(const k_operations *const *tables);
/* Releases what was kept from sequence to sequence. */
void host_end_sweep(void);

#endif
