/*
 * Where a block starts, for each mode on each kind of dispatcher. A line has the places for launch
 * and async, and then for the same two in a cancelled parent.
 */
#include "shared.h"

#include <stdio.h>

enum {
    QUEUED,
    AT_ONCE,
    NOT_NEEDED,
    UNCONFINED
};

/* What is running now, and what was when the block started. */
static const char *place, *started_in;

static k_result run_as_task(void *data, const k_ref *arguments) {
    (void)data;
    const char *outer = place;
    place = "task";
    k_result result = k_run(arguments[1]);
    place = outer;
    return result;
}

static k_ref dispatcher(void) {
    if (k_parameter() == QUEUED)
        return k_queue_dispatcher("queue");
    if (k_parameter() == UNCONFINED)
        return k_unconfined();
    return k_dispatcher(k_parameter() == AT_ONCE ? k_always : k_never, run_as_task, NULL);
}

static k_result notes_the_place(k_frame *f, k_result in) {
    (void)f;
    if (k_is_value(in))
        started_in = place;
    return in;
}

static k_result notes_it_without_a_frame(const k_ref *arguments, k_ref caller) {
    (void)arguments;
    (void)caller;
    started_in = place;
    return k_return_unit();
}

static k_ref new_block(void) {
    kcts_function_kind kind = (kcts_function_kind)k_parameters()[1];
    if (kind == KCTS_STATE_MACHINE)
        return k_scope_block(notes_the_place);
    return k_scope_block(NULL, .frameless = notes_it_without_a_frame, .kind = kind);
}

static const char *place_of(kcts_start start, bool is_async, bool is_cancelled) {
    k_ref context = is_cancelled ? k_plus(builder_cancelled_job(), dispatcher()) : dispatcher();
    k_ref block = new_block();
    started_in = "never";
    place = "builder";
    k_ref job = is_async ? k_async(context, start, block) : k_launch(context, start, block);
    place = "too-soon";
    if (start == KCTS_START_LAZY) {
        k_run_all();
        place = "start";
        (void)k_start(job);
    }
    place = "task";
    k_run_all();
    return started_in;
}

static void in_mode(const char *kind, kcts_start start) {
    const char *places[4];
    for (int i = 0; i < 4; i++)
        places[i] = place_of(start, i % 2 == 1, i >= 2);
    char line[64];
    (void)snprintf(line, sizeof line, "%s,%s,%s,%s", places[0], places[1], places[2], places[3]);
    k_log_name(kind, line);
}

static void in_each_mode(void) {
    in_mode("default", KCTS_START_DEFAULT);
    in_mode("lazy", KCTS_START_LAZY);
    in_mode("atomic", KCTS_START_ATOMIC);
    in_mode("undispatched", KCTS_START_UNDISPATCHED);
}

static const char in_tasks[] =
    "main  default       task,task,never,never\n"
    "main  lazy          task,task,never,never\n"
    "main  atomic        task,task,task,task\n"
    "main  undispatched  builder,builder,builder,builder\n";

static const char in_place[] =
    "main  default       builder,builder,never,never\n"
    "main  lazy          start,start,never,never\n"
    "main  atomic        builder,builder,builder,builder\n"
    "main  undispatched  builder,builder,builder,builder\n";

#define NEEDS "context dispatchers jobs builders"

static const k_case cases[] = {
    {"builder/modes/on-a-queue", "BUILDER-1 BUILDER-2 BUILDER-3 BUILDER-4 BUILDER-5", NEEDS,
     in_each_mode, K_WITH(QUEUED, KCTS_STATE_MACHINE), in_tasks},
    {"builder/modes/on-a-dispatcher-that-runs-at-once",
     "BUILDER-1 BUILDER-2 BUILDER-3 BUILDER-4 BUILDER-5", NEEDS, in_each_mode,
     K_WITH(AT_ONCE, KCTS_STATE_MACHINE), in_tasks},
    {"builder/modes/on-a-dispatcher-that-is-not-needed",
     "BUILDER-1 BUILDER-2 BUILDER-3 BUILDER-4 BUILDER-5 DISPATCH-2", NEEDS, in_each_mode,
     K_WITH(NOT_NEEDED, KCTS_STATE_MACHINE), in_place},
    {"builder/modes/on-unconfined", "BUILDER-1 BUILDER-2 BUILDER-3 BUILDER-4 BUILDER-5 DISPATCH-9",
     NEEDS, in_each_mode, K_WITH(UNCONFINED, KCTS_STATE_MACHINE), in_place},
    {"builder/modes/reference-on-a-queue", "BUILDER-1 BUILDER-2 BUILDER-3 BUILDER-4 BUILDER-5",
     NEEDS, in_each_mode, K_WITH(QUEUED, KCTS_REFERENCE), in_tasks},
    {"builder/modes/reference-on-unconfined", "BUILDER-1 BUILDER-2 BUILDER-3 BUILDER-4 BUILDER-5",
     NEEDS, in_each_mode, K_WITH(UNCONFINED, KCTS_REFERENCE), in_place},
    {"builder/modes/hand-written-on-a-queue", "BUILDER-1 BUILDER-2 BUILDER-3 BUILDER-4 BUILDER-5",
     NEEDS, in_each_mode, K_WITH(QUEUED, KCTS_HAND_WRITTEN), in_tasks},
    {"builder/modes/hand-written-on-unconfined",
     "BUILDER-1 BUILDER-2 BUILDER-3 BUILDER-4 BUILDER-5", NEEDS, in_each_mode,
     K_WITH(UNCONFINED, KCTS_HAND_WRITTEN), in_place},
};
K_CASES(cases);
