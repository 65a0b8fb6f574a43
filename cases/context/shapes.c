/* plus and minusKey for each pair of operands that have up to three of four keys, in any order. */
#include <case.h>

enum {
    KEYS = 4,
    SHAPES = 41 /* 1 + 4 + 12 + 24 */
};

/* A context, and the element that it should hold for each key. */
typedef struct shape {
    k_ref context;
    k_ref held[KEYS];
} shape;

static k_ref keys[KEYS];

/* Adds 1 for the first key's element, 10 for the second's, and so on, and 10000 for a stray one. */
static k_result add_weight(void *held, const k_ref *arguments) {
    int weight = 1;
    for (int key = 0; key < KEYS && !k_same(((k_ref *)held)[key], arguments[1]); key++)
        weight *= 10;
    return k_return(k_int(k_as_int(arguments[0]) + weight));
}

static bool is_right(const shape *given) {
    static shape now; /* A runtime may keep the lambda. */
    now = *given;
    int expected = 0;
    for (int key = 0, weight = 1; key < KEYS; key++, weight *= 10) {
        if (!k_same(k_get(now.context, keys[key]), now.held[key]))
            return false;
        expected += now.held[key] ? weight : 0;
    }
    return k_as_int(k_must(k_fold(now.context, k_int(0), k_lambda_with(add_weight, now.held)))) ==
           expected;
}

static shape plus(shape left, const shape *right) {
    left.context = k_plus(left.context, right->context);
    for (int key = 0; key < KEYS; key++)
        left.held[key] = right->held[key] ? right->held[key] : left.held[key];
    return left;
}

static shape minus(shape from, int key) {
    from.context = k_minus_key(from.context, keys[key]);
    from.held[key] = NULL;
    return from;
}

/* Each shape is an earlier one and one more element. No two calls share an element. */
static void make_shapes(shape *shapes, k_ref last_element) {
    shape singles[KEYS] = {0};
    for (int key = 0; key < KEYS; key++)
        singles[key].context = singles[key].held[key] =
            key == KEYS - 1 ? last_element : k_element("element", keys[key]);
    shapes[0] = (shape){.context = k_empty_context()};
    for (int from = 0, count = 1; count < SHAPES; from++)
        for (int key = 0; key < KEYS; key++)
            if (!shapes[from].held[key])
                shapes[count++] = plus(shapes[from], &singles[key]);
}

static void combine_all(k_ref last_key, k_ref left_last, k_ref right_last) {
    for (int key = 0; key < KEYS; key++)
        keys[key] = key == KEYS - 1 ? last_key : k_key();
    shape lefts[SHAPES], rights[SHAPES];
    make_shapes(lefts, left_last);
    make_shapes(rights, right_last);
    int sums = 0, differences = 0, unchanged = 0;
    for (int i = 0; i < SHAPES * SHAPES; i++) {
        shape sum = plus(lefts[i / SHAPES], &rights[i % SHAPES]);
        shape difference = minus(sum, i % KEYS);
        sums += is_right(&sum);
        differences += is_right(&difference);
    }
    for (int i = 0; i < SHAPES; i++)
        unchanged += is_right(&lefts[i]) && is_right(&rights[i]);
    k_log_int("sums", sums);
    k_log_int("differences", differences);
    k_log_int("unchanged", unchanged);
}

static void of_plain_elements(void) {
    k_ref key = k_key();
    combine_all(key, k_element("element", key), k_element("element", key));
}

static void with_interceptors(void) {
    combine_all(k_interceptor_key(), k_interceptor(k_return, k_return),
                k_interceptor(k_return, k_return));
}

static const char all_are_right[] =
    "main  sums         1681\n"
    "main  differences  1681\n"
    "main  unchanged    41\n";

static const k_case cases[] = {
    {"context/shapes/of-plain-elements", "CONTEXT-1 CONTEXT-2 CONTEXT-3 CONTEXT-4", "context",
     of_plain_elements, NULL, all_are_right},
    {"context/shapes/with-interceptors", "CONTEXT-2 CONTEXT-3 CONTEXT-5", "context interception",
     with_interceptors, NULL, all_are_right},
};
K_CASES(cases);
