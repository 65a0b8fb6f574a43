/* The operations of the sweeps. spec/models has the same names. */
#ifndef CASES_SWEEP_OPERATIONS_H
#define CASES_SWEEP_OPERATIONS_H

#include <case.h>

extern const k_operations channel_operations, select_operations, mutex_operations,
    semaphore_operations, subscriber_operations, shared_flow_operations, state_flow_operations,
    job_operations, job_clause_operations, producer_operations;

/* The sequence's channel, and the second one of its kind that a select has a clause on. */
extern k_ref channels[2];
/* A ChannelResult: its value, or `failed`, or `closed` and any cause that the case gave. */
void tell_received(const k_move *move, k_ref result);
void tell_sent(const k_move *move, k_ref result);

#endif
