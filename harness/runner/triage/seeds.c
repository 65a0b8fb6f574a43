#include "groups.h"

#include <math.h>
#include <stdlib.h>

/* What it costs to assume one more group, on the scale of `cost_of_each`. */
static const double group_cost = 3;

static void seed_by_marks(struct failure *failures, size_t count) {
    json_t *first = must(json_object());
    for (size_t i = 0; i < count; i++) {
        const struct symptom *symptom = &failures[i].symptom;
        if (!symptom->mark)
            continue;
        char *key = format("%d %s", symptom->kind, symptom->mark);
        failures[i].group = (size_t)count_up(first, key, json_object_get(first, key) ? 0 : (long)i);
        free(key);
    }
    json_decref(first);
}

/* How unlikely it is, as a logarithm, that just these of a trait's cases fail, whatever share of
 * them a fault spoils; divided among them. It is least for many failures and few passes. */
static double cost_of_each(size_t failures, size_t passes) {
    double f = (double)failures, p = (double)passes;
    return (group_cost + lgamma(f + p + 2) - lgamma(f + 1) - lgamma(p + 1)) / f;
}

/* Or `traits->count`, if no failure is left. */
static size_t cheapest_trait(const size_t *left, const struct traits *traits) {
    size_t best = traits->count, most = 0;
    /* Later traits have no fewer passes, so one must have more failures to be cheaper. */
    for (size_t i = 0; i < traits->count; i++) {
        if (left[i] <= most)
            continue;
        if (!most || cost_of_each(left[i], traits->passes[i]) <
                         cost_of_each(left[best], traits->passes[best]))
            best = i;
        most = left[i];
    }
    return best;
}

void seed_groups(struct failure *failures, size_t count, const struct traits *traits) {
    const size_t none = count;
    size_t *left = allocate(traits->count, sizeof *left); /* Wrong logs that have no group yet. */
    for (size_t i = 0; i < count; i++) {
        failures[i].group = none;
        for (size_t j = 0; !failures[i].symptom.mark && j < traits->count; j++)
            left[j] += has_trait(failures[i].traits, j);
    }
    seed_by_marks(failures, count);
    for (size_t trait; (trait = cheapest_trait(left, traits)) < traits->count;) {
        for (size_t i = 0, group = none; i < count; i++) {
            if (failures[i].group != none || !has_trait(failures[i].traits, trait))
                continue;
            failures[i].group = group = group == none ? i : group;
            for (size_t j = 0; j < traits->count; j++)
                left[j] -= has_trait(failures[i].traits, j);
        }
    }
    free(left);
}
