#include "patience.h"

#include "../base/util.h"

static const double short_share = 0.2;       /* Of the limit. */
static const double ruinous_share = 2.0 / 3; /* Of the run so far. */

bool patience_is_short(const struct patience *patience) {
    return patience->failing && patience->limit > 0 &&
           patience->lost >= short_share * patience->limit;
}

bool patience_postpones(const struct patience *patience) {
    return patience->hung && patience_is_short(patience);
}

bool patience_is_over(const struct patience *patience) {
    return patience_is_short(patience) && patience->lost >= patience->limit &&
           patience->lost >= ruinous_share * (now() - patience->started);
}
