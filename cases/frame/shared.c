#include "shared.h"

k_result logging_inner(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log_value("inner", in.handle);
        return in;
    default:
        return k_impossible_label();
    }
}
