#include "shared.h"

k_result logging_inner(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(k_park, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("inner", in.handle);
    return in;
}
