/* Whatever is live across a suspension is spilled into the frame. */
#include "shared.h"

enum {
    FIRST,
    SUM
};

static k_result keeps_locals(k_frame *f, k_result in) {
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
        k_spill(f, FIRST, in.handle);
        f->label = 2;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        if (k_is_thrown(in))
            return in;
        k_log_value("receiver", k_argument(f, 0));
        k_log_value("first", k_local(f, FIRST));
        return in;
    default:
        return k_impossible_label();
    }
}

static void receiver_and_local(void) {
    start(k_function(keeps_locals, .arity = 1), k_string("r"));
    k_resume(k_unpark(), k_string("a"));
    k_resume(k_unpark(), k_string("b"));
}

/* One label serves every turn of a loop. */
static k_result sums(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        k_spill(f, SUM, k_int(0));
        for (f->i = 1; f->i <= 3; f->i++) {
            f->label = 1;
            in = k_suspend_unintercepted_or_return(k_park, f->self);
            if (k_is_suspended(in))
                return in;
            /* fall through */
        case 1:
            if (k_is_thrown(in))
                return in;
            k_log_int("turn", f->i);
            k_spill(f, SUM, k_int(k_as_int(k_local(f, SUM)) + f->i * k_as_int(in.handle)));
        }
        return k_return(k_local(f, SUM));
    default:
        return k_impossible_label();
    }
}

static void loop(void) {
    start(k_function(sums), NULL);
    k_resume(k_unpark(), k_int(100));
    k_resume(k_unpark(), k_int(10));
    k_resume(k_unpark(), k_int(1));
}

/* captured - pause(): the left operand is read before the call, and waits in the frame. */
static k_result subtracts(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->i = *(int *)f->data;
        f->label = 1;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log_int("captured", *(int *)f->data);
        return k_return(k_int(f->i - k_as_int(in.handle)));
    default:
        return k_impossible_label();
    }
}

static void operand(void) {
    int captured = 10;
    start(k_function(subtracts, .data = &captured), NULL);
    captured = 500;
    k_resume(k_unpark(), k_int(3));
}

static const k_case cases[] = {
    {"machine/locals/receiver-and-local-survive", "MACHINE-3", "core", receiver_and_local, NULL,
     "main  start       suspended\n"
     "main  receiver    \"r\"\n"
     "main  first       \"a\"\n"
     "main  completion  value \"b\"\n"},
    {"machine/locals/loop-keeps-its-counter", "MACHINE-3", "core", loop, NULL,
     "main  start       suspended\n"
     "main  turn        1\n"
     "main  turn        2\n"
     "main  turn        3\n"
     "main  completion  value 123\n"},
    {"machine/locals/operand-is-not-read-again", "MACHINE-3", "core", operand, NULL,
     "main  start       suspended\n"
     "main  captured    500\n"
     "main  completion  value 7\n"},
};
K_CASES(cases);
