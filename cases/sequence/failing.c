/* A block that throws, and one that calls its own iterator. */
#include "shared.h"

static k_result yields_then_throws(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_yield_value(k_argument(f, 0), k_int(1), f->self));
    if (k_is_thrown(in))
        return in;
    return k_throw(k_error("boom"));
}

static k_ref failing(void) {
    return k_iterator(SEQUENCE_BLOCK(yields_then_throws));
}

static void in_has_next(void) {
    sequence_consume(failing(), K_WITH(NEXT, HAS_NEXT));
}

static void in_next(void) {
    sequence_consume(failing(), K_WITH(NEXT, NEXT));
}

static void afterwards(void) {
    k_ref iterator = failing();
    sequence_consume(iterator, K_WITH(NEXT, HAS_NEXT, HAS_NEXT, NEXT));
    k_result again = k_has_next(iterator);
    if (k_is_thrown(again))
        k_log_message("message", again.handle);
}

static k_result consumes_itself(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(sequence_consume(k_lookup("iterator"), K_WITH(HAS_NEXT, NEXT)),
                   k_yield_value(k_argument(f, 0), k_int(1), f->self));
    return in;
}

static void reentered(void) {
    sequence_consume(k_named("iterator", k_iterator(SEQUENCE_BLOCK(consumes_itself))),
                     K_WITH(NEXT, HAS_NEXT));
}

static k_result throws_kind(k_frame *f, k_result in) {
    return k_is_thrown(in) ? in : k_throw(k_exception((kcts_exception_kind)f->n, "own", NULL));
}

static void special_classes(void) {
    sequence_consume(k_iterator(SEQUENCE_BLOCK(throws_kind, .n = KCTS_NO_SUCH_ELEMENT)),
                     K_WITH(HAS_NEXT));
    sequence_consume(k_iterator(SEQUENCE_BLOCK(throws_kind, .n = KCTS_CANCELLATION)),
                     K_WITH(HAS_NEXT));
}

static const k_case cases[] = {
    {"sequence/block-throws/from-has-next", "SEQUENCE-7", "sequences", in_has_next, NULL,
     "main  next      value 1\n"
     "main  has-next  thrown boom\n"},
    {"sequence/block-throws/from-next", "SEQUENCE-7", "sequences", in_next, NULL,
     "main  next  value 1\n"
     "main  next  thrown boom\n"},
    {"sequence/block-throws/iterator-has-failed", "SEQUENCE-8", "exceptions sequences", afterwards,
     NULL,
     "main  next      value 1\n"
     "main  has-next  thrown boom\n"
     "main  has-next  thrown IllegalStateException#1\n"
     "main  next      thrown IllegalStateException#2\n"
     "main  message   \"Iterator has failed.\"\n"},
    {"sequence/yield/block-cannot-consume-itself", "SEQUENCE-8", "sequences", reentered, NULL,
     "main  has-next  thrown IllegalStateException#1\n"
     "main  next      thrown IllegalStateException#2\n"
     "main  next      value 1\n"
     "main  has-next  value false\n"},
    {"sequence/block-throws/no-class-means-the-end", "SEQUENCE-7 RESULT-6", "sequences",
     special_classes, NULL,
     "main  has-next  thrown own\n"
     "main  has-next  thrown own\n"},
};
K_CASES(cases);
