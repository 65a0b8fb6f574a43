/* The requirements that the models apply. */
#ifndef KCTS_RUNNER_RULES_H
#define KCTS_RUNNER_RULES_H

#include "../base/util.h"

enum {
    RULE_SLOTS = 1024
};

/* Zeroed, it is empty. */
struct rule_set {
    const char *slots[RULE_SLOTS];
};

/* Adds them to the list. */
void rule_set_list(const struct rule_set *rules, struct strings *list);
/* Plays a plan on the models alone, and adds the rules that it tests. */
void rule_set_of_plan(struct rule_set *rules, const char *plan_text);

#endif
