/*
 * A schedule is the list of its switches that the scheduler would not have made by itself. Running
 * one shows where a further switch could follow its last, and each such place is a new schedule.
 * Those with the fewest preemptions run first.
 */
#include "explore.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SWITCHES = 64,
    MOST_PREEMPTIONS = 9,
    MOST_CHANCES = 1 << 18
};

typedef struct schedule {
    const struct schedule *parent; /* It has the switches of its parent, and one more. */
    position when;
    const site *at;
    uint8_t thread, switches;
    bool has_run;
    unsigned sites_known; /* as it last ran */
} schedule;

/* A place at which the running schedule could have switched. */
typedef struct chance {
    position when;
    const site *at;
    thread_set gratis, costly;
} chance;

static unsigned long bound = 2, limit = 200000;
static const char *replayed;

static host_list levels[MOST_PREEMPTIONS + 1]; /* by the number of preemptions */
static const char *extent = "exhausted";

/* Of the running schedule. */
static const schedule *plan[MOST_SWITCHES];
static size_t planned, made;
static bool may_preempt;
static chance chances[MOST_CHANCES];
static size_t chance_count;

static unsigned long setting(const char *name, unsigned long usual, unsigned long most) {
    const char *text = getenv(name);
    unsigned long value = text ? strtoul(text, NULL, 10) : usual;
    return value < most ? value : most;
}

void explore_configure(void) {
    bound = setting("KCTS_PREEMPTIONS", bound, MOST_PREEMPTIONS);
    limit = setting("KCTS_MAX_SCHEDULES", limit, UINT32_MAX);
    explore_plain_accesses = !setting("KCTS_SYNC_ONLY", 0, 1);
    replayed = getenv("KCTS_SCHEDULE");
}

int explore_choose(position now, const site *at, int usual, thread_set gratis, thread_set costly) {
    if (made < planned) {
        const schedule *next = plan[made];
        if (next->when.step != now.step || next->when.plain != now.plain ||
            !((gratis | costly) & only(next->thread)) || (!replayed && next->at != at))
            return usual;
        made++;
        return next->thread;
    }
    costly = may_preempt ? costly : 0;
    if (chance_count == MOST_CHANCES)
        extent = "limit";
    else if (gratis | costly)
        chances[chance_count++] = (chance){now, at, gratis, costly};
    return usual;
}

const char *explore_schedule_text(void) {
    static char text[MOST_SWITCHES * sizeof ",4294967295.4294967295:63"];
    char *end = text;
    for (size_t i = 0; i < made; i++) {
        end += sprintf(end, "%s%u", i ? "," : "", plan[i]->when.step);
        if (plan[i]->when.plain)
            end += sprintf(end, ".%u", plan[i]->when.plain);
        end += sprintf(end, ":%d", plan[i]->thread);
    }
    return made ? text : "none";
}

static schedule *extend(const schedule *parent, position when, const site *at, int thread) {
    schedule *child = host_must(malloc(sizeof *child));
    *child =
        (schedule){parent, when, at, (uint8_t)thread, (uint8_t)(parent->switches + 1), false, 0};
    return child;
}

/* Returns whether every switch could be made. */
static bool follow(const schedule *chosen, void (*run)(bool), bool is_new) {
    planned = chosen->switches;
    for (const schedule *each = chosen; each->parent; each = each->parent)
        plan[each->switches - 1] = each;
    made = chance_count = 0;
    run(is_new);
    return made == planned;
}

static void add(host_list *level, const schedule *parent, const chance *where, thread_set set) {
    for (; set; set &= set - 1) {
        if (parent->switches == MOST_SWITCHES || level->end >= limit)
            extent = "limit";
        else
            host_push(level, extend(parent, where->when, where->at, __builtin_ctzll(set)));
    }
}

/* When a schedule runs again, only the sites that were found meanwhile are news. */
static void branch(schedule *parent, host_list *level) {
    for (const chance *each = chances; each < chances + chance_count; each++) {
        if (!parent->has_run)
            add(level, parent, each, each->gratis);
        if (each->at ? each->at->found > parent->sites_known : !parent->has_run)
            add(level + 1, parent, each, each->costly);
    }
    parent->has_run = true;
    parent->sites_known = explore_sites_found;
}

/* The runner has checked the syntax: STEP[.PLAIN]:THREAD, with commas between. */
static const schedule *parse(const schedule *chosen, const char *text) {
    while (strchr(text, ':') && chosen->switches < MOST_SWITCHES) {
        char *rest;
        position when = {(uint32_t)strtoul(text, &rest, 10), 0};
        if (*rest == '.')
            when.plain = (uint32_t)strtoul(rest + 1, &rest, 10);
        chosen = extend(chosen, when, NULL, (int)(strtoul(rest + 1, &rest, 10) % MOST_THREADS));
        text = rest + (*rest == ',');
    }
    return chosen;
}

static void forget_the_last_search(schedule *root) {
    planned = made = 0;
    for (size_t cost = 0; cost <= MOST_PREEMPTIONS; cost++)
        for (schedule *each; (each = host_shift(&levels[cost]));)
            free(each == root ? NULL : each);
    *root = (schedule){0};
    extent = "exhausted";
    explore_forget_conflicts();
}

const char *explore_search(void (*run)(bool is_new)) {
    static schedule root;
    forget_the_last_search(&root);
    /* What the runtime sets up on first use makes the first round unlike all others. */
    follow(&root, run, false);
    if (replayed) {
        if (!follow(parse(&root, replayed), run, true))
            explore_refuse(
                "switch %zu of the schedule cannot be made; a schedule fits only the "
                "race and the build that it came from",
                made + 1);
        return "replayed";
    }
    host_push(&levels[0], &root);
    unsigned long count = 0;
    for (size_t cost = 0; cost <= bound;) {
        unsigned known = explore_sites_found;
        may_preempt = cost < bound;
        for (size_t i = 0; i < levels[cost].end; i++) {
            schedule *each = levels[cost].items[i];
            if (each->has_run && (!may_preempt || each->sites_known >= known))
                continue;
            if (!each->has_run && count++ == limit)
                return "limit";
            if (!follow(each, run, !each->has_run))
                extent = "diverged";
            branch(each, &levels[cost]);
        }
        cost = known == explore_sites_found ? cost + 1 : 0;
    }
    return extent;
}
