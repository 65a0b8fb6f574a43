/*
 * A sweep runs all of an object's code, so what it exercises says nothing of its cause. It names
 * the rules that it breaks, though, and joins the cause of a failure that is about one of them.
 */
#include "../sweeps/search.h"
#include "blame.h"
#include "groups.h"

#include <string.h>

enum {
    SEVERAL = 3
};

static const json_t *rules_of(const struct failure *failure) {
    bool departs = failure->symptom.kind == SYMPTOM_DEPARTURE;
    return json_object_get(failure->result, departs ? "departs" : "spec");
}

/* With `by_topic`, any rule of the same topic will do. */
static bool is_about(const struct failure *failure, const char *rule, bool by_topic) {
    for (size_t i = 0; i < json_array_size(rules_of(failure)); i++) {
        const char *own = text_in(rules_of(failure), i);
        if (by_topic ? strncmp(own, rule, strcspn(rule, "-") + 1) == 0 : strcmp(own, rule) == 0)
            return true;
    }
    return false;
}

static size_t size_of_group(const struct failure *failures, size_t count, size_t group) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += failures[i].group == group;
    return size;
}

/* Among the failures before the sweep. A cause of several cases claims the whole of a topic that it
 * upsets, and any race claims the rule on all races. */
static const struct failure *kin_of(const struct failure *failures, size_t grouped, size_t sweep,
                                    bool by_topic) {
    const struct failure *self = &failures[sweep], *best = NULL;
    for (size_t i = 0; !best && i < json_array_size(rules_of(self)); i++) {
        const char *rule = text_in(rules_of(self), i);
        size_t least = by_topic && strcmp(rule, RULE_OF_RACES) != 0 ? SEVERAL : 0;
        for (const struct failure *each = failures; each < self; each++) {
            if (failure_is_binding(each) >= failure_is_binding(self) &&
                each->symptom.kind != SYMPTOM_UNLINKED && is_about(each, rule, by_topic) &&
                (!best || failure_order(&each, &best) < 0) &&
                size_of_group(failures, grouped, each->group) >= least)
                best = each;
        }
    }
    return best;
}

/* An earlier failure that is cut short alike, as by a crash at the same place. */
static const struct failure *fellow_of(const struct failure *failures,
                                       const struct failure *sweep) {
    for (const struct failure *each = failures; sweep->symptom.cut_short && each < sweep; each++)
        if (symptoms_agree(&each->symptom, &sweep->symptom))
            return each;
    return NULL;
}

/* The operation and the kind of outcome of its first fault; or null. */
static const char *sign_of(const struct failure *failure) {
    const json_t *faults = json_object_get(json_object_get(failure->result, "sweep"), "faults");
    const char *name = json_string_value(json_object_get(json_array_get(faults, 0), "name"));
    return name ? strchr(name, ' ') : NULL;
}

/* An earlier sweep that goes wrong in the same way, whatever rule it blames. */
static const struct failure *like_of(const struct failure *failures, size_t grouped, size_t sweep) {
    const struct failure *self = &failures[sweep];
    for (const struct failure *each = failures + grouped; sign_of(self) && each < self; each++)
        if (failure_is_binding(each) >= failure_is_binding(self) && sign_of(each) &&
            strcmp(sign_of(each), sign_of(self)) == 0)
            return each;
    return NULL;
}

/* A failure that ends at an exception of the class that the sweep got. */
static const struct failure *thrower_of(const struct failure *failures, size_t grouped,
                                        const struct failure *sweep) {
    const char *sign = sign_of(sweep), *came = sign ? strrchr(sign, ' ') + 1 : "";
    for (const struct failure *each = failures; each < failures + grouped; each++) {
        const char *thrown = each->symptom.kind == SYMPTOM_EXCEPTION ? each->symptom.what : NULL;
        if (thrown && failure_is_binding(each) && strstr(came, "Exception") && strstr(thrown, came))
            return each;
    }
    return NULL;
}

void place_sweeps(struct failure *failures, size_t grouped, size_t count) {
    for (size_t i = grouped; i < count; i++) {
        failures[i].intricacy = SIZE_MAX;
        failures[i].group = i;
        const struct failure *kin = fellow_of(failures, &failures[i]);
        if (!kin && failures[i].symptom.kind == SYMPTOM_UNLINKED)
            continue;
        kin = kin ? kin : kin_of(failures, grouped, i, false);
        kin = kin ? kin : like_of(failures, grouped, i);
        kin = kin ? kin : thrower_of(failures, grouped, &failures[i]);
        kin = kin ? kin : kin_of(failures, grouped, i, true);
        failures[i].group = kin ? kin->group : i;
    }
}
