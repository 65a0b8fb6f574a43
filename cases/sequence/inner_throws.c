/* The iterator of a yieldAll throws. Only its first call is made from inside the block. */
#include "shared.h"

static k_result catches(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_yield_all(k_argument(f, 0), k_lookup("inner"), f->self));
    k_log_outcome("yield-all", in);
    return k_return_unit();
}

/* The inner iterator numbers the calls to both its methods. The row's parameter says which throws.
 */
static int calls;

static k_result inner_has_next(void *data, const k_ref *arguments) {
    (void)data;
    (void)arguments;
    return ++calls == k_parameter() ? k_throw(k_error("boom")) : k_return(k_bool(calls < 5));
}

static k_result inner_next(void *data, const k_ref *arguments) {
    (void)data;
    (void)arguments;
    return ++calls == k_parameter() ? k_throw(k_error("boom")) : k_return(k_int(calls));
}

static void throws_once(void) {
    calls = 0;
    k_named("inner",
            k_iterator_new(k_lambda_with(inner_has_next, NULL), k_lambda_with(inner_next, NULL)));
    sequence_consume(k_iterator(SEQUENCE_BLOCK(catches)), K_WITH(NEXT, NEXT, NEXT, HAS_NEXT));
}

static const k_case cases[] = {
    {"sequence/inner-throws/first-has-next-reaches-the-block", "SEQUENCE-9", "sequences",
     throws_once, K_WITH(1),
     "main  yield-all  thrown boom\n"
     "main  next       thrown NoSuchElementException#1\n"
     "main  next       thrown NoSuchElementException#2\n"
     "main  next       thrown NoSuchElementException#3\n"
     "main  has-next   value false\n"},
    {"sequence/inner-throws/next-reaches-the-consumer", "SEQUENCE-9", "sequences", throws_once,
     K_WITH(2),
     "main  next       thrown boom\n"
     "main  next       value 4\n"
     "main  yield-all  returned\n"
     "main  next       thrown NoSuchElementException#1\n"
     "main  has-next   value false\n"},
    {"sequence/inner-throws/later-has-next-reaches-the-consumer", "SEQUENCE-9", "sequences",
     throws_once, K_WITH(3),
     "main  next       value 2\n"
     "main  next       thrown boom\n"
     "main  next       value 5\n"
     "main  yield-all  returned\n"
     "main  has-next   value false\n"},
};
K_CASES(cases);
