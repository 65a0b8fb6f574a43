/* Seeded random graphs of exceptions: on one thread against plain reachability, and on several at
 * once. The census stops the program if one is used after it was freed. */
#include "support.h"

#include <kont/debug.h>
#include <pthread.h>

enum {
    NODES = 12,
    MOST_EDGES = 4,
    GRAPHS = 1000,
    THREADS = 4,
    ROUNDS = 1000
};

typedef struct node {
    kont_exception *exception;
    struct node *cause;
    struct node *suppressed[MOST_EDGES];
    size_t suppressed_count;
    int handles;
    bool is_reachable;
} node;

static node nodes[NODES];
static size_t node_count;

static void reach(node *self) {
    if (!self || self->is_reachable) {
        return;
    }
    self->is_reachable = true;
    REQUIRE(kont_exception_cause(self->exception) == (self->cause ? self->cause->exception : NULL));
    reach(self->cause);
    for (size_t i = 0; i < self->suppressed_count; i++) {
        REQUIRE(kont_exception_suppressed(self->exception, i) == self->suppressed[i]->exception);
        reach(self->suppressed[i]);
    }
}

/* Reads all that can be reached. Gives its number of objects: exceptions, and their lists. */
static size_t read_reachable(void) {
    for (size_t i = 0; i < node_count; i++) {
        nodes[i].is_reachable = false;
    }
    for (size_t i = 0; i < node_count; i++) {
        reach(nodes[i].handles > 0 ? &nodes[i] : NULL);
    }
    size_t objects = 0;
    for (size_t i = 0; i < node_count; i++) {
        objects += !nodes[i].is_reachable ? 0U : nodes[i].suppressed_count > 0 ? 2U : 1U;
    }
    return objects;
}

/* There must be one. */
static node *any_reachable(uint64_t *random) {
    node *found;
    do {
        found = &nodes[next_random(random) % node_count];
    } while (!found->is_reachable);
    return found;
}

static void add_node(node *cause) {
    kont_exception *made =
        kont_exception_new(KONT_EXCEPTION, NULL, cause ? cause->exception : NULL);
    nodes[node_count++] = (node){made, cause, .handles = 1};
}

static void add_edge(node *from, node *to) {
    if (from != to && from->suppressed_count < MOST_EDGES) {
        REQUIRE(kont_exception_add_suppressed(from->exception, to->exception));
        from->suppressed[from->suppressed_count++] = to;
    }
}

static void drop_handle(node *self) {
    if (self->handles > 0) {
        self->handles--;
        kont_release(self->exception);
    }
}

static void change_graph(uint64_t *random, bool may_clear) {
    node *some = any_reachable(random);
    uint32_t choice = next_random(random) % 10;
    if (choice < 3 && node_count < NODES) {
        add_node(choice == 0 ? NULL : some);
    } else if (choice < 6) {
        add_edge(some, any_reachable(random));
    } else if (choice == 6) {
        kont_retain(some->exception);
        some->handles++;
    } else if (choice == 7 && may_clear) {
        kont_retain(some->exception);
        kont_exception_clear_suppressed(some->exception);
        kont_release(some->exception);
        some->suppressed_count = 0;
    } else {
        drop_handle(some);
    }
}

START_TEST(exactly_what_can_be_reached_lives) {
    bool may_clear = _i;
    uint64_t random = 1;
    kont_debug_enable();
    for (int graph = 0; graph < GRAPHS; graph++) {
        node_count = 0;
        add_node(NULL);
        size_t reachable;
        for (int step = 0; (reachable = read_reachable()) > 0; step++) {
            REQUIRE(kont_debug_live_objects() == reachable);
            if (step < 50) {
                change_graph(&random, may_clear);
            } else {
                drop_handle(any_reachable(&random));
            }
        }
        REQUIRE(kont_debug_live_objects() == 0);
    }
}
END_TEST

static pthread_barrier_t barrier;
static kont_exception *dealt[THREADS];

/* Takes `from`, and gives a new reference to what it leads to, or to itself. */
static kont_exception *step_on(kont_exception *from, uint64_t *random) {
    kont_exception *to = kont_exception_suppressed(from, next_random(random) % 2);
    to = to ? to : kont_exception_cause(from);
    to = kont_retain(to ? to : from);
    kont_release(from);
    return to;
}

static void *close_and_walk_cycles(void *place) {
    kont_exception **own = (kont_exception **)place;
    uint64_t random = (uint64_t)(own - dealt);
    for (int round = 0; round < ROUNDS; round++) {
        *own = kont_exception_new(KONT_EXCEPTION, NULL, NULL);
        pthread_barrier_wait(&barrier);
        kont_exception *other = kont_retain(dealt[next_random(&random) % THREADS]);
        pthread_barrier_wait(&barrier);
        kont_exception *wrapper = kont_exception_new(KONT_EXCEPTION, NULL, other);
        REQUIRE(kont_exception_add_suppressed(*own, wrapper));
        kont_release(wrapper);
        kont_release(*own);
        for (uint32_t steps = next_random(&random) % 16; steps > 0; steps--) {
            other = step_on(other, &random);
        }
        kont_release(other);
    }
    return NULL;
}

START_TEST(threads_may_close_and_release_cycles_at_once) {
    kont_debug_enable();
    pthread_t threads[THREADS];
    ck_assert_int_eq(pthread_barrier_init(&barrier, NULL, THREADS), 0);
    for (size_t i = 0; i < THREADS; i++) {
        REQUIRE(pthread_create(&threads[i], NULL, close_and_walk_cycles, (void *)&dealt[i]) == 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    pthread_barrier_destroy(&barrier);
}
END_TEST

TCase *exception_graph_tests(void) {
    TCase *tests = case_new("exception-graphs");
    tcase_add_loop_test(tests, exactly_what_can_be_reached_lives, 0, 2);
    tcase_add_test(tests, threads_may_close_and_release_cycles_at_once);
    return tests;
}
