#include "theme.h"

#include "random.h"

#define OF(family) (1U << FUZZ_OF_##family)
#define FLOWS (OF(FLOWS) | OF(COLLECTING))

enum {
    RARER = 6, /* what an operation's weight is divided by where it is of little use */
    SCALE = RARER * RARER
};

/* The operations of the core that make the others meet, wait and fail. */
static bool stirs(fuzz_code code) {
    return code == FUZZ_LAUNCH || code == FUZZ_CANCEL || code == FUZZ_RUN || code == FUZZ_RUN_ALL ||
           code == FUZZ_ADVANCE || code == FUZZ_THROW || code == FUZZ_TRY || code == FUZZ_YIELD ||
           code == FUZZ_DELAY || code == FUZZ_ASYNC;
}

static bool is_essential(fuzz_code code) {
    return code == FUZZ_LAUNCH || code == FUZZ_CHANNEL || code == FUZZ_SELECT ||
           code == FUZZ_FLOW || code == FUZZ_EMIT || code == FUZZ_LAUNCH_IN;
}

static unsigned pick_families(uint64_t *state, const fuzz_menu *menu) {
    static const unsigned themes[] = {0,
                                      0,
                                      OF(HELPERS),
                                      OF(CHANNELS),
                                      OF(CHANNELS) | OF(SELECT),
                                      OF(LOCKS),
                                      FLOWS,
                                      FLOWS,
                                      OF(HELPERS) | OF(SELECT),
                                      FLOWS | OF(CHANNELS),
                                      FLOWS | OF(HOT_FLOWS),
                                      OF(COLLECTING) | OF(HOT_FLOWS),
                                      ~0U};
    unsigned offered = 0;
    for (int code = 0; code < FUZZ_CODE_COUNT; code++)
        offered |= menu->operations[code] || code == FUZZ_EMIT ? 0 : 1U << fuzz_forms[code].family;
    return OF(CORE) | (offered & themes[fuzz_below(state, sizeof themes / sizeof *themes)]);
}

/* Each program drops a random third of its operations, so that the rest meet more often. */
fuzz_theme fuzz_pick_theme(uint64_t *state, const fuzz_menu *menu) {
    unsigned families = pick_families(state, menu);
    fuzz_theme theme = {.is_core = families == OF(CORE), .has_flows = families & OF(FLOWS)};
    fuzz_code opening = fuzz_opening(menu);
    for (fuzz_code code = 0; code < FUZZ_CODE_COUNT; code++) {
        const fuzz_form *form = &fuzz_forms[code];
        bool is_kept =
            fuzz_below(state, 3) > 0 || code == opening || (!theme.is_core && is_essential(code));
        bool belongs = families >> form->family & 1 || code == FUZZ_EMIT;
        bool is_aside = !theme.is_core && form->family == FUZZ_OF_CORE && !stirs(code);
        if (is_kept && belongs && !menu->operations[code])
            theme.weights[code] = (int)form->weight * SCALE * (is_aside ? 1 : RARER);
    }
    return theme;
}

/* Coroutines start mostly at the top. A pipeline is built first, and collected afterwards. */
static int rarity(const fuzz_theme *theme, const fuzz_gap *gap, fuzz_code code) {
    const fuzz_form *form = &fuzz_forms[code];
    bool builds = form->family == FUZZ_OF_FLOWS || form->makes & FUZZ_FLOWS;
    if (!(gap->place & FUZZ_TOP))
        return builds ? SCALE : form->places & FUZZ_TOP && (form->body || form->makes) ? RARER : 1;
    if (2 * gap->position >= gap->length)
        return builds ? SCALE : 1;
    return theme->has_flows && !builds && code != FUZZ_SHARE_IN ? RARER : 1;
}

/* The first operation makes what the theme is about, if anything does. */
static int weigh_makers(const fuzz_theme *theme, int *weights) {
    int total = 0;
    for (int code = 0; code < FUZZ_CODE_COUNT; code++) {
        const fuzz_form *form = &fuzz_forms[code];
        weights[code] =
            form->family != FUZZ_OF_CORE && form->makes && !form->uses ? theme->weights[code] : 0;
        total += weights[code];
    }
    return total;
}

int fuzz_weigh(const fuzz_theme *theme, const fuzz_gap *gap, int weights[FUZZ_CODE_COUNT]) {
    int total = gap->position == 0 ? weigh_makers(theme, weights) : 0;
    if (total)
        return total;
    for (fuzz_code code = 0; code < FUZZ_CODE_COUNT; code++) {
        bool fits = theme->weights[code] && fuzz_may_stand(code, gap->place) &&
                    !(fuzz_forms[code].uses & ~gap->made);
        weights[code] =
            fits ? theme->weights[code] / (theme->is_core ? 1 : rarity(theme, gap, code)) : 0;
        total += weights[code];
    }
    return total;
}
