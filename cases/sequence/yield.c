/* When a generator's block runs, and what its consumer gets. */
#include "shared.h"

static void on_demand(void) {
    k_ref iterator = k_iterator(SEQUENCE_BLOCK(sequence_one_two));
    k_log("made");
    sequence_consume(iterator,
                     K_WITH(HAS_NEXT, HAS_NEXT, NEXT, HAS_NEXT, NEXT, HAS_NEXT, HAS_NEXT));
}

static void next_alone(void) {
    sequence_consume(k_iterator(SEQUENCE_BLOCK(sequence_one_two)),
                     K_WITH(NEXT, NEXT, NEXT, NEXT, HAS_NEXT));
}

static k_result yields_nothing(k_frame *f, k_result in) {
    (void)f;
    (void)in;
    k_log("end");
    return k_return_unit();
}

static void empty(void) {
    sequence_consume(k_iterator(SEQUENCE_BLOCK(yields_nothing)), K_WITH(HAS_NEXT, NEXT));
}

static k_result yields_null(const k_ref *arguments, k_ref caller) {
    return k_yield_value(arguments[0], NULL, caller);
}

static void null_from_reference(void) {
    k_ref block = SEQUENCE_BLOCK(NULL, .frameless = yields_null, .kind = KCTS_REFERENCE);
    sequence_consume(k_iterator(block), K_WITH(HAS_NEXT, HAS_NEXT, NEXT, HAS_NEXT));
}

static k_result calls_one_two(k_frame *f, k_result in) {
    static const k_function_spec callee = {
        .body = sequence_one_two, .arity = 1, .restricted = true};
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_invoke(&callee, (k_ref[]){k_argument(f, 0)}, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        f->label = 2;
        in = k_yield_value(k_argument(f, 0), k_int(3), f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        return in;
    default:
        return k_impossible_label();
    }
}

static void from_callee(void) {
    sequence_consume(k_iterator(SEQUENCE_BLOCK(calls_one_two)), K_WITH(NEXT, NEXT, NEXT, HAS_NEXT));
}

static void two_iterators(void) {
    k_ref sequence = k_sequence(SEQUENCE_BLOCK(sequence_one_two));
    k_ref first = k_iterator_of(sequence);
    k_ref second = k_iterator_of(sequence);
    k_log("made");
    sequence_consume(first, K_WITH(NEXT));
    sequence_consume(second, K_WITH(NEXT));
    sequence_consume(first, K_WITH(NEXT));
}

static const k_case cases[] = {
    {"sequence/yield/runs-on-demand", "SEQUENCE-1 SEQUENCE-2 SEQUENCE-3", "sequences", on_demand,
     NULL,
     "main  made\n"
     "main  block     1\n"
     "main  has-next  value true\n"
     "main  has-next  value true\n"
     "main  next      value 1\n"
     "main  block     2\n"
     "main  has-next  value true\n"
     "main  next      value 2\n"
     "main  end\n"
     "main  has-next  value false\n"
     "main  has-next  value false\n"},
    {"sequence/yield/next-needs-no-has-next", "SEQUENCE-2 SEQUENCE-3", "sequences", next_alone,
     NULL,
     "main  block     1\n"
     "main  next      value 1\n"
     "main  block     2\n"
     "main  next      value 2\n"
     "main  end\n"
     "main  next      thrown NoSuchElementException#1\n"
     "main  next      thrown NoSuchElementException#2\n"
     "main  has-next  value false\n"},
    {"sequence/yield/never-called", "SEQUENCE-3", "sequences", empty, NULL,
     "main  end\n"
     "main  has-next  value false\n"
     "main  next      thrown NoSuchElementException#1\n"},
    {"sequence/yield/null-from-a-function-reference", "SEQUENCE-2", "sequences",
     null_from_reference, NULL,
     "main  has-next  value true\n"
     "main  has-next  value true\n"
     "main  next      value null\n"
     "main  has-next  value false\n"},
    {"sequence/yield/from-a-called-function", "SEQUENCE-2", "sequences", from_callee, NULL,
     "main  block     1\n"
     "main  next      value 1\n"
     "main  block     2\n"
     "main  next      value 2\n"
     "main  end\n"
     "main  next      value 3\n"
     "main  has-next  value false\n"},
    {"sequence/yield/each-iterator-starts-afresh", "SEQUENCE-1 SEQUENCE-4", "sequences",
     two_iterators, NULL,
     "main  made\n"
     "main  block  1\n"
     "main  next   value 1\n"
     "main  block  1\n"
     "main  next   value 1\n"
     "main  block  2\n"
     "main  next   value 2\n"},
};
K_CASES(cases);
