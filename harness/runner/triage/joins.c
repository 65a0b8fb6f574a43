#include "groups.h"
#include "signs.h"
#include "triage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What speaks for one cause. `make check-triage` measures what a change of these does. */
static const struct {
    double rarity;   /* How few passing cases have the rarest trait that two groups share. */
    double likeness; /* How alike their failures look. */
    double larger;   /* A large fault leaves more strays than a small one. */
    double lone;     /* Two lone failures are often alike by chance. */
    double mix;      /* Two large groups of one fault show the same mix of signs, */
    double chance;   /* with a cosine above this. */
    double inferred; /* Inferred traits are fewer than the real ones. */
    double needed;   /* Keep it 0.5 below the value at which a fault that fails 400 cases splits. */
} weight = {.rarity = 1.8,
            .likeness = 3,
            .larger = 1.05,
            .lone = 3.5,
            .mix = 1.4,
            .chance = 0.27,
            .inferred = 0.85,
            .needed = 7.3};

struct group {
    size_t count;     /* Of its failures; 0 if it is no group, or takes no part. */
    size_t thrown;    /* How many of them end at an exception. */
    size_t unlinked;  /* How many of them met a LinkageError. */
    size_t inferred;  /* How many of them are `inferred`. */
    uint64_t *traits; /* Those that all the others have, or if there is none, that all have. */
    json_t *signs;    /* The sum of theirs. */
    double length;    /* Of that vector. */
    double hope;      /* Of any two groups, one has a hope no less than their evidence. */
};

struct joining {
    struct failure *failures;
    struct group *groups; /* At the index of the failure that stands for each. */
    size_t count;
    const struct traits *traits;
};

static size_t rarest_common_trait(const struct group *a, const struct group *b) {
    size_t word = 0;
    while (!(a->traits[word] & b->traits[word]))
        word++;
    return word * TRAITS_A_WORD + (size_t)__builtin_ctzll(a->traits[word] & b->traits[word]);
}

/* A coroutine may swallow a LinkageError. So one that is widespread explains a few strays too,
 * but not an exception that recurs. */
static bool may_be_strays_of(const struct group *few, const struct group *many) {
    return many->unlinked >= LARGE_CAUSE && !few->unlinked && few->thrown <= 1 &&
           few->count * LARGE_CAUSE <= many->unlinked;
}

/* Positive if the two likely have one cause. */
static double evidence(const struct group *a, const struct group *b, const struct traits *traits) {
    if (2 * a->thrown > a->count && 2 * b->thrown > b->count)
        return 0; /* Their messages differ, and the runtime knows best what is wrong with it. */
    if ((a->unlinked || b->unlinked) && !may_be_strays_of(a, b) && !may_be_strays_of(b, a))
        return 0;
    double m = (double)a->count, n = (double)b->count;
    double passes = (double)traits->passes[rarest_common_trait(a, b)];
    double product = signs_product(a->signs, b->signs);
    double cosine = product > 0 ? product / (a->length * b->length) : 0;
    return weight.rarity * log(((double)traits->passed + m + n) / (passes + 1)) +
           weight.likeness * sqrt(product / (m * n)) + weight.larger * log(fmax(m, n)) -
           weight.lone / fmax(m, n) + weight.mix * log(fmin(m, n)) * (cosine - weight.chance) +
           weight.inferred * fmax((double)a->inferred / m, (double)b->inferred / n) - weight.needed;
}

static struct group group_of(const struct failure *failure, const struct traits *traits,
                             json_t *signs) {
    struct group group = {.count = 1,
                          .thrown = failure->symptom.kind == SYMPTOM_EXCEPTION,
                          .unlinked = failure->symptom.kind == SYMPTOM_UNLINKED,
                          .inferred = failure->inferred,
                          .traits = allocate(traits->words, sizeof *group.traits),
                          .signs = signs,
                          .length = 1,
                          .hope = INFINITY};
    memcpy(group.traits, failure->traits, traits->words * sizeof *group.traits);
    return group;
}

static void group_free(struct group *group) {
    free(group->traits);
    json_decref(group->signs);
    *group = (struct group){0};
}

/* Empties `from`. */
static void absorb(struct group *into, struct group *from, const struct traits *traits) {
    if (into->count == 0) {
        *into = *from;
        *from = (struct group){0};
        return;
    }
    bool is_sure = into->inferred < into->count, other_is_sure = from->inferred < from->count;
    for (size_t i = 0; i < traits->words; i++) {
        if (is_sure == other_is_sure)
            into->traits[i] &= from->traits[i];
        else if (other_is_sure)
            into->traits[i] = from->traits[i];
    }
    into->count += from->count;
    into->thrown += from->thrown;
    into->unlinked += from->unlinked;
    into->inferred += from->inferred;
    json_t *signs = from->signs;
    for (void *at = json_object_iter(signs); at; at = json_object_iter_next(signs, at))
        weigh_up(into->signs, json_object_iter_key(at),
                 json_real_value(json_object_iter_value(at)));
    into->length = sqrt(signs_product(into->signs, into->signs));
    into->hope = INFINITY;
    group_free(from);
}

/* Or null, if no two groups can be joined. */
static struct group *most_hopeful(const struct joining *joining) {
    struct group *best = NULL;
    for (struct group *each = joining->groups; each < joining->groups + joining->count; each++)
        if (each->count && each->hope > (best ? best->hope : 0))
            best = each;
    return best;
}

/* Lowers the group's hope to its best evidence. If that fulfils the hope, which was the highest, no
 * pair has more, and it joins that pair. */
static void try_to_join(const struct joining *joining, struct group *group) {
    size_t own = (size_t)(group - joining->groups), partner = own;
    double best = 0;
    for (size_t i = 0; i < joining->count; i++) {
        const struct group *other = &joining->groups[i];
        double found = other->count && i != own ? evidence(group, other, joining->traits) : 0;
        if (found > best) {
            best = found;
            partner = i;
        }
    }
    if (best < group->hope) {
        group->hope = best;
        return;
    }
    absorb(group, &joining->groups[partner], joining->traits);
    for (size_t i = 0; i < joining->count; i++)
        if (joining->failures[i].group == partner)
            joining->failures[i].group = own;
}

void join_groups(struct failure *failures, size_t count, const struct traits *traits,
                 const struct catalog *catalog) {
    struct joining joining = {failures, allocate(count, sizeof(struct group)), count, traits};
    json_t *words = words_of_corpus(catalog);
    for (size_t i = 0; i < count; i++) {
        if (failures[i].symptom.kind == SYMPTOM_NEVER_BEGAN)
            continue; /* It exercised nothing. */
        json_t *signs = signs_of(&failures[i], words, catalog->case_count);
        struct group alone = group_of(&failures[i], traits, signs);
        absorb(&joining.groups[failures[i].group], &alone, traits);
    }
    json_decref(words);
    for (struct group *group; (group = most_hopeful(&joining));)
        try_to_join(&joining, group);
    for (size_t i = 0; i < count; i++)
        group_free(&joining.groups[i]);
    free(joining.groups);
}
