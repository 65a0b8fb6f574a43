/* A consumer, and the generator that several of this topic's files use. */
#include "shared.h"

void sequence_consume(k_ref iterator, const int *calls) {
    for (; *calls; calls++) {
        if (*calls == HAS_NEXT)
            k_log_result("has-next", k_has_next(iterator));
        else
            k_log_result("next", k_next(iterator));
    }
}

k_result sequence_one_two(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        k_log_int("block", 1);
        f->label = 1;
        in = k_yield_value(k_argument(f, 0), k_int(1), f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log_int("block", 2);
        f->label = 2;
        in = k_yield_value(k_argument(f, 0), k_int(2), f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        if (k_is_thrown(in))
            return in;
        k_log("end");
        return k_return_unit();
    default:
        return k_impossible_label();
    }
}
