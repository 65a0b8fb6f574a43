/* yieldAll of an iterator and of a sequence. */
#include "shared.h"

static k_result around_iterator(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_yield_value(k_argument(f, 0), k_int(0), f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        f->label = 2;
        in = k_yield_all(k_argument(f, 0), k_lookup("inner"), f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        if (k_is_thrown(in))
            return in;
        k_log("after");
        f->label = 3;
        in = k_yield_value(k_argument(f, 0), k_int(9), f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 3:
        return in;
    default:
        return k_impossible_label();
    }
}

/* The inner iterator counts from 1 to the row's parameter. */
static int counted;
static bool logs_calls;

static k_result inner_has_next(void *data, const k_ref *arguments) {
    (void)data;
    (void)arguments;
    if (logs_calls)
        k_log("inner-has-next");
    return k_return(k_bool(counted != k_parameter()));
}

static k_result inner_next(void *data, const k_ref *arguments) {
    (void)data;
    (void)arguments;
    if (logs_calls)
        k_log("inner-next");
    return k_return(k_int(++counted));
}

static k_ref around_counter(bool logging) {
    counted = 0;
    logs_calls = logging;
    k_named("inner",
            k_iterator_new(k_lambda_with(inner_has_next, NULL), k_lambda_with(inner_next, NULL)));
    return k_iterator(SEQUENCE_BLOCK(around_iterator));
}

static void takes_four(void) {
    sequence_consume(around_counter(false), K_WITH(NEXT, NEXT, NEXT, NEXT, HAS_NEXT));
}

static void watches_calls(void) {
    sequence_consume(around_counter(true),
                     K_WITH(NEXT, HAS_NEXT, HAS_NEXT, NEXT, HAS_NEXT, HAS_NEXT, NEXT, HAS_NEXT));
}

static k_result same_sequence_twice(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_yield_all_sequence(k_argument(f, 0), k_lookup("inner"), f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        f->label = 2;
        in = k_yield_all_sequence(k_argument(f, 0), k_lookup("inner"), f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        return in;
    default:
        return k_impossible_label();
    }
}

static void of_sequence(void) {
    k_named("inner", k_sequence(SEQUENCE_BLOCK(sequence_one_two)));
    sequence_consume(k_iterator(SEQUENCE_BLOCK(same_sequence_twice)),
                     K_WITH(NEXT, NEXT, NEXT, NEXT, HAS_NEXT));
}

static const k_case cases[] = {
    {"sequence/yield-all/between-yields", "SEQUENCE-5", "sequences", takes_four, K_WITH(2),
     "main  next      value 0\n"
     "main  next      value 1\n"
     "main  next      value 2\n"
     "main  after\n"
     "main  next      value 9\n"
     "main  has-next  value false\n"},
    {"sequence/yield-all/of-nothing", "SEQUENCE-3 SEQUENCE-5", "sequences", takes_four, NULL,
     "main  next      value 0\n"
     "main  after\n"
     "main  next      value 9\n"
     "main  next      thrown NoSuchElementException#1\n"
     "main  next      thrown NoSuchElementException#2\n"
     "main  has-next  value false\n"},
    {"sequence/yield-all/without-end", "SEQUENCE-5", "sequences", takes_four, K_WITH(-1),
     "main  next      value 0\n"
     "main  next      value 1\n"
     "main  next      value 2\n"
     "main  next      value 3\n"
     "main  has-next  value true\n"},
    {"sequence/yield-all/asks-once-for-each-element", "SEQUENCE-6", "sequences", watches_calls,
     K_WITH(2),
     "main  next            value 0\n"
     "main  inner-has-next\n"
     "main  has-next        value true\n"
     "main  has-next        value true\n"
     "main  inner-next\n"
     "main  next            value 1\n"
     "main  inner-has-next\n"
     "main  has-next        value true\n"
     "main  has-next        value true\n"
     "main  inner-next\n"
     "main  next            value 2\n"
     "main  inner-has-next\n"
     "main  after\n"
     "main  has-next        value true\n"},
    {"sequence/yield-all/of-a-sequence-twice", "SEQUENCE-4 SEQUENCE-5", "sequences", of_sequence,
     NULL,
     "main  block     1\n"
     "main  next      value 1\n"
     "main  block     2\n"
     "main  next      value 2\n"
     "main  end\n"
     "main  block     1\n"
     "main  next      value 1\n"
     "main  block     2\n"
     "main  next      value 2\n"
     "main  end\n"
     "main  has-next  value false\n"},
};
K_CASES(cases);
