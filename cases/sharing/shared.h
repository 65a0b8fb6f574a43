/* One scenario, played with shareIn and with stateIn, under each policy that its row lists. */
#ifndef CASES_SHARING_SHARED_H
#define CASES_SHARING_SHARED_H

#include <case.h>

enum {
    EAGERLY = 1,
    LAZILY,
    WHILE_SUBSCRIBED
};

#define EVERY_POLICY K_WITH(EAGERLY, LAZILY, WHILE_SUBSCRIBED)

typedef struct sharing_way {
    k_ref started;
    k_ref initial; /* NULL for shareIn. Its name is `empty`, so that both forms log alike. */
} sharing_way;

/* Logs `started` and the policy's name, and gives the policy. */
k_ref sharing_begin_policy(int policy);
/* Plays the scenario twice. Before each it logs `form`. */
void sharing_in_both_forms(k_ref started, void (*scenario)(sharing_way way));
/* The same for each policy in the row's parameters. */
void sharing_in_each_way(void (*scenario)(sharing_way way));

#define STARTED(policy) "main  started  " policy "\n"
#define IN_BOTH_FORMS(log) "main  form  shareIn\n" log "main  form  stateIn\n" log
#define WITH_EACH_POLICY(log)                                                                      \
    STARTED("Eagerly") log STARTED("Lazily") log STARTED("WhileSubscribed") log

/* shareIn with a replay of one, or stateIn. */
k_ref sharing_share(sharing_way way, k_ref upstream, k_ref scope);
/* Logs the replay cache of the one, or the value of the other, as `cache`. */
void sharing_log_cache(sharing_way way, k_ref hot);

/* Each runs the queue afterwards. A subscriber does nothing with its values. */
k_ref sharing_subscribe(k_ref hot);
void sharing_cancel(k_ref job);
/* A subscriber that has left again before the queue runs. */
void sharing_visit(k_ref hot);

#endif
