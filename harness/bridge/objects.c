/* The bridge's heap. Nothing is freed in the middle of a case, so objects refer to each other
 * freely.
 */
#include "bridge.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

enum {
    WORTH_COLLECTING = 2000 /* objects */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the next four */
static k_ref newest;
static size_t uncollected;
static void *numbered; /* a tree of the port's objects, and of ours that have a number */
static int64_t last_number;

static int by_number(const void *first, const void *second) {
    const bridge_object *a = first, *b = second;
    int sides = (a->sort == SORT_REMOTE) - (b->sort == SORT_REMOTE);
    return sides ? sides : (a->word > b->word) - (a->word < b->word);
}

static k_ref add(bridge_sort sort) {
    k_ref made = host_must(calloc(1, sizeof *made));
    made->sort = sort;
    made->older = newest;
    uncollected++;
    return newest = made;
}

static k_ref add_numbered(bridge_sort sort, int64_t number) {
    k_ref made = add(sort);
    made->word = number;
    host_must(tsearch(made, &numbered, by_number));
    return made;
}

static k_ref find(int64_t number, bridge_sort sort) {
    k_ref *found = tfind(&(bridge_object){.sort = sort, .word = number}, &numbered, by_number);
    return found && (*found)->sort == sort ? *found : NULL;
}

k_ref bridge_new(bridge_sort sort) {
    pthread_mutex_lock(&lock);
    k_ref made = add(sort);
    pthread_mutex_unlock(&lock);
    return made;
}

k_ref bridge_new_numbered(bridge_sort sort) {
    pthread_mutex_lock(&lock);
    k_ref made = add_numbered(sort, ++last_number);
    pthread_mutex_unlock(&lock);
    return made;
}

k_ref bridge_find(int64_t number, bridge_sort sort) {
    pthread_mutex_lock(&lock);
    k_ref found = find(number, sort);
    pthread_mutex_unlock(&lock);
    return found;
}

bool bridge_was_numbered(int64_t number) {
    return number > 0 && number <= last_number;
}

k_ref bridge_remote(int64_t number) {
    pthread_mutex_lock(&lock);
    k_ref found = find(number, SORT_REMOTE);
    found = found ? found : add_numbered(SORT_REMOTE, number);
    pthread_mutex_unlock(&lock);
    return found;
}

k_ref bridge_box(int64_t word) {
    k_ref box = bridge_new(SORT_BOX);
    box->word = word;
    return box;
}

k_ref bridge_unit(void) {
    static bridge_object unit = {.sort = SORT_UNIT};
    return &unit;
}

static k_ref retain(k_ref object) {
    object->holders++;
    return object;
}

static void release(k_ref object) {
    object->holders--;
}

k_result bridge_give(k_result result) {
    if (result.handle)
        retain(result.handle);
    return result;
}

k_result bridge_take(k_result result) {
    if (result.handle)
        release(result.handle);
    return result;
}

static void free_object(k_ref object) {
    if (object->sort == SORT_REMOTE || (object->word && object->sort != SORT_BOX))
        tdelete(object, &numbered, by_number);
    if (object->sort == SORT_FRAME) {
        object->frame.machine->destroy(object->frame.machine);
        free(object->frame.slots);
    }
    if (object->sort == SORT_TASKS)
        free(object->tasks.items);
    json_decref(object->json);
    free(object);
}

/* Of what a sweep keeps from one sequence to the next, only a context refers to others. */
static void count_parts(int change) {
    for (k_ref each = newest; each; each = each->older)
        for (size_t i = 0; each->sort == SORT_CONTEXT && each->holders && i < PART_COUNT; i++)
            if (each->parts[i])
                each->parts[i]->holders += change;
}

json_t *bridge_collect(void) {
    if (uncollected < WORTH_COLLECTING)
        return NULL;
    json_t *forgotten = json_array();
    count_parts(1);
    for (k_ref *link = &newest; *link;) {
        k_ref each = *link;
        if (each->holders) {
            link = &each->older;
            continue;
        }
        if (each->sort == SORT_REMOTE)
            json_array_append_new(forgotten, json_integer(each->word));
        *link = each->older;
        free_object(each);
    }
    count_parts(-1);
    uncollected = 0;
    return forgotten;
}

void bridge_free_all(void) {
    while (newest) {
        k_ref older = newest->older;
        free_object(newest);
        newest = older;
    }
    uncollected = 0;
}

static bool same(k_ref a, k_ref b) {
    return a == b;
}

static kcts_type inspect(k_ref object, int64_t *word) {
    if (object->sort == SORT_REMOTE && object->remote.is_exception) {
        *word = object->remote.kind;
        return KCTS_EXCEPTION;
    }
    *word = object->sort == SORT_FRAME ? (intptr_t)object->frame.machine : object->word;
    if (object->sort == SORT_UNIT || object->sort == SORT_BOX)
        return object->sort == SORT_UNIT ? KCTS_UNIT : KCTS_BOX;
    return object->sort == SORT_FRAME ? KCTS_FRAME : KCTS_OTHER;
}

static k_result unit(void) {
    return bridge_give(k_return(bridge_unit()));
}

static k_result box(int64_t word) {
    return bridge_give(k_return(bridge_box(word)));
}

void bridge_fill_objects(host_entries *tables) {
    tables->core.retain = retain;
    tables->core.release = release;
    tables->core.same = same;
    tables->core.inspect = inspect;
    tables->core.unit = unit;
    tables->core.box = box;
}
