/* yieldAll of sequences that are empty, hold null, fail or have no end, and of a used iterator. */
#include "shared.h"

/* Yields 1 to f->n, with null in place of 2, and then throws f->data, if that is set. */
static k_result counts(k_frame *f, k_result in) {
    while (k_is_value(in) && f->i != f->n) {
        f->i++;
        in = k_yield_value(k_argument(f, 0), f->i == 2 ? NULL : k_int(f->i), f->self);
    }
    return k_is_value(in) && f->data ? k_throw(f->data) : in;
}

static k_ref counting(int last, k_ref failure) {
    return k_sequence(SEQUENCE_BLOCK(counts, .n = last, .data = failure));
}

/* Calls yieldAll on each of the f->n sequences in f->data. */
static k_result yields_each(k_frame *f, k_result in) {
    const k_ref *parts = f->data;
    while (k_is_value(in) && f->i < f->n)
        in = k_yield_all_sequence(k_argument(f, 0), parts[f->i++], f->self);
    return in;
}

static k_ref joined(k_refs parts) {
    return k_iterator(
        SEQUENCE_BLOCK(yields_each, .n = (int)parts.count, .data = (void *)parts.items));
}

static void empty_and_null(void) {
    k_ref empty = counting(0, NULL);
    sequence_consume(
        joined(k_list(empty, counting(2, NULL), empty, empty, counting(1, NULL), empty)),
        K_WITH(HAS_NEXT, HAS_NEXT, NEXT, HAS_NEXT, HAS_NEXT, NEXT, NEXT, HAS_NEXT));
}

static void inner_fails(void) {
    k_ref boom = k_error("boom");
    sequence_consume(joined(k_list(counting(0, boom))), K_WITH(HAS_NEXT));
    sequence_consume(joined(k_list(counting(1, boom))), K_WITH(NEXT, HAS_NEXT));
    sequence_consume(joined(k_list(counting(1, boom))), K_WITH(NEXT, NEXT));
}

static void without_end(void) {
    k_ref iterator = joined(k_list(counting(-1, NULL)));
    for (int i = 1; i < 5000; i++)
        k_must(k_next(iterator));
    sequence_consume(iterator, K_WITH(NEXT));
}

static k_result yields_the_rest(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_yield_all(k_argument(f, 0), k_lookup("inner"), f->self));
    return in;
}

static void of_used_iterator(void) {
    sequence_consume(k_named("inner", k_iterator_of(counting(3, NULL))), K_WITH(NEXT, HAS_NEXT));
    k_ref block = SEQUENCE_BLOCK(yields_the_rest);
    sequence_consume(k_iterator(block), K_WITH(HAS_NEXT, HAS_NEXT, NEXT, NEXT, HAS_NEXT));
}

static const k_case cases[] = {
    {"sequence/yield-all/of-empty-sequences-and-null", "SEQUENCE-5", "sequences", empty_and_null,
     NULL,
     "main  has-next  value true\n"
     "main  has-next  value true\n"
     "main  next      value 1\n"
     "main  has-next  value true\n"
     "main  has-next  value true\n"
     "main  next      value null\n"
     "main  next      value 1\n"
     "main  has-next  value false\n"},
    {"sequence/yield-all/of-a-sequence-that-fails", "SEQUENCE-7", "sequences", inner_fails, NULL,
     "main  has-next  thrown boom\n"
     "main  next      value 1\n"
     "main  has-next  thrown boom\n"
     "main  next      value 1\n"
     "main  next      thrown boom\n"},
    {"sequence/yield-all/of-a-sequence-without-end", "SEQUENCE-5", "sequences", without_end, NULL,
     "main  next  value 5000\n"},
    {"sequence/yield-all/of-a-used-iterator", "SEQUENCE-5", "sequences", of_used_iterator, NULL,
     "main  next      value 1\n"
     "main  has-next  value true\n"
     "main  has-next  value true\n"
     "main  has-next  value true\n"
     "main  next      value null\n"
     "main  next      value 3\n"
     "main  has-next  value false\n"},
};
K_CASES(cases);
