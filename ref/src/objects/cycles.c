/* Finding the cycle that a late reference closes, and freeing a ring. */
#include "cycles.h"
#include "../platform/address_set.h"
#include "deque.h"

#include <stdlib.h>

/* What is known of an object that is in a ring, or that a search has come to. */
typedef struct member {
    void *object;
    struct member *leader;  /* the same for all of a ring; itself if it is in none */
    struct member *next;    /* round the ring; NULL if it is in none */
    struct member *witness; /* of a leader: the one that last had a reference from outside */
    int inner;              /* how many of its references come from its own ring */
    bool is_visited;
    bool leads_back; /* of a leader, in a search */
} member;

const kont__cycle_class *kont__cycle_classes[KONT__TYPES];
kont__mutex kont__cycles_lock = KONT__MUTEX_INITIALIZER;
static kont__address_set members;

typedef struct cycle_search {
    member *origin;
    bool skips_known;
    bool has_come_back;
    bool lacks_memory;
    kont__deque visited;    /* of the addresses of members */
    kont__deque references; /* the same, in pairs: from, and to */
} cycle_search;

static member *member_at(const kont__deque *list, size_t index) {
    return kont_as_pointer(*kont__deque_at(list, index));
}

static void list_member(cycle_search *search, kont__deque *list, member *self) {
    search->lacks_memory |= !self || !kont__deque_reserve(list);
    if (!KONT__OOM(search->lacks_memory)) {
        kont__deque_push(list, kont_pointer(self));
    }
}

static member *member_new(kont__object *object) {
    member *self = malloc(sizeof *self);
    if (!KONT__OOM(!self)) {
        *self = (member){.object = object, .leader = self, .witness = self};
    }
    if (KONT__OOM(self && !kont__add_record(&members, self))) {
        free(self);
        return NULL;
    }
    return self;
}

/* Gives NULL without memory. */
static member *visit(cycle_search *search, kont__object *object) {
    member *self = kont__find_record(&members, object);
    if (!self || !self->is_visited) {
        search->lacks_memory |= !kont__deque_reserve(&search->visited);
        self = KONT__OOM(search->lacks_memory) ? NULL : self ? self : member_new(object);
        list_member(search, &search->visited, self);
    }
    if (!KONT__OOM(!self)) {
        self->is_visited = true;
    }
    return self;
}

static const kont__cycle_class *class_of(void *object) {
    return kont__cycle_classes[kont__type_of(object)];
}

/* An object that can have late references is known once such a reference leads to it, and then so
 * are all those that it leads to. So no way back to an origin that is not known passes one that is,
 * and a growing chain is read once. */
static void follow(cycle_search *search, member *from, kont_value value) {
    kont__object *object = kont_as_object(value);
    if (!kont__may_lead_back(value) ||
        (search->skips_known && class_of(object)->cut && object->is_known)) {
        return;
    }
    member *to = visit(search, object);
    list_member(search, &search->references, from);
    list_member(search, &search->references, to);
    search->has_come_back |= to && to->leader == search->origin->leader;
}

static void follow_all(cycle_search *search, member *from) {
    const kont__cycle_class *type = class_of(from->object);
    kont_value to;
    for (size_t index = 0; kont__is_value(to = type->reference_at(from->object, index)); index++) {
        follow(search, from, to);
    }
}

/* The ring of the origin is not followed any further. */
static void explore(cycle_search *search, size_t start) {
    for (size_t i = start; i < search->visited.count && !KONT__OOM(search->lacks_memory); i++) {
        member *self = member_at(&search->visited, i);
        if (self->leader != search->origin->leader) {
            follow_all(search, self);
        }
    }
}

static void find_ways_back(const kont__deque *references) {
    for (bool found = true; found;) {
        found = false;
        for (size_t i = references->count; i > 0; i -= 2) {
            member *from = member_at(references, i - 2)->leader;
            if (!from->leads_back && member_at(references, i - 1)->leader->leads_back) {
                from->leads_back = found = true;
            }
        }
    }
}

static void join_ring(member *self, member *leader) {
    self->leader = leader;
    self->next = self == leader ? self : leader->next;
    leader->next = self;
    atomic_fetch_or(&((kont__object *)self->object)->count, KONT__UNUSUAL);
}

/* All that leads back joins the ring of the origin. */
static void close_ring(cycle_search *search) {
    if (search->skips_known) { /* The origin becomes known, and so must all that it leads to. */
        size_t explored = search->visited.count;
        follow_all(search, search->origin);
        explore(search, explored);
    }
    if (KONT__OOM(search->lacks_memory)) {
        return;
    }
    find_ways_back(&search->references);
    for (size_t i = 0; i < search->references.count; i += 2) {
        member *from = member_at(&search->references, i);
        member *to = member_at(&search->references, i + 1);
        to->inner +=
            to->leader->leads_back && (from == search->origin || from->leader != to->leader);
    }
    member *leader = search->origin->leader;
    if (!leader->next) {
        join_ring(leader, leader);
    }
    for (size_t i = 0; i < search->visited.count; i++) {
        member *each = member_at(&search->visited, i);
        if (each->leader != leader && each->leader->leads_back) {
            join_ring(each, leader);
        }
    }
}

static void end_search(cycle_search *search) {
    search->origin->leader->leads_back = false;
    for (size_t i = 0; i < search->visited.count; i++) {
        member *each = member_at(&search->visited, i);
        if (!KONT__OOM(search->lacks_memory) && class_of(each->object)->cut &&
            (each != search->origin || each->next)) {
            ((kont__object *)each->object)->is_known = true;
        }
        each->is_visited = each->leads_back = false;
        if (!each->next) {
            kont__remove_record(&members, each);
            free(each);
        }
    }
}

/* Follows `to`, or with kont__no_value() each reference that `from` shows. */
static bool search_from(kont__object *from, kont_value to) {
    cycle_search search = {.skips_known = !from->is_known};
    if ((search.origin = visit(&search, from))) {
        search.origin->leader->leads_back = true;
        if (kont__is_value(to)) {
            follow(&search, search.origin, to);
        } else {
            follow_all(&search, search.origin);
        }
        explore(&search, 0);
        if (search.has_come_back) {
            close_ring(&search);
        }
        end_search(&search);
    }
    kont__deque_destroy(&search.visited);
    kont__deque_destroy(&search.references);
    return !search.lacks_memory;
}

bool kont__note_reference(kont__object *from, kont_value to) {
    return search_from(from, to);
}

static atomic_int *count_of(member *self) {
    return &((kont__object *)self->object)->count;
}

/* No count of a member goes down meanwhile, so a thread that holds any member is seen. */
static bool is_held_from_outside(member *leader) {
    member *start = leader->witness;
    do {
        if (*count_of(leader->witness) - KONT__UNUSUAL > leader->witness->inner) {
            return true;
        }
        leader->witness = leader->witness->next;
    } while (leader->witness != start);
    return false;
}

/* Makes the members of a ring ordinary objects again. Gives a list that has a reference to each. */
static member *dissolve(member *self) {
    member *first = self->next;
    self->next = NULL;
    for (member *each = first; each; each = each->next) {
        kont__remove_record(&members, each);
        atomic_fetch_add(count_of(each), KONT__UNUSUAL + 1);
    }
    return first;
}

/* With no lock held. */
static void release_former(member *list) {
    for (member *next; list; list = next) {
        next = list->next;
        kont_release(list->object);
        free(list);
    }
}

/* What is left of its ring is found again. Without memory that leaks. */
void kont__forget_references(kont__object *from) {
    member *found = kont__find_record(&members, from);
    member *former = found ? dissolve(found) : NULL;
    for (member *each = former; each; each = each->next) {
        if (class_of(each->object)->cut && *count_of(each) > 0) {
            search_from(each->object, kont__no_value());
        }
    }
    kont__mutex_unlock(&kont__cycles_lock);
    release_former(former);
}

/* Releases the lock. */
static void free_unless_held(kont__object *object) {
    member *found = kont__find_record(&members, object);
    member *former = found && !is_held_from_outside(found->leader) ? dissolve(found) : NULL;
    kont__mutex_unlock(&kont__cycles_lock);
    for (member *each = former; each; each = each->next) {
        if (class_of(each->object)->cut) {
            class_of(each->object)->cut(each->object);
        }
    }
    release_former(former);
}

void kont__release_member(kont__object *object) {
    kont__mutex_lock(&kont__cycles_lock);
    if (object->count > 0) { /* Its ring has been dissolved meanwhile. */
        kont__mutex_unlock(&kont__cycles_lock);
        kont_release(object);
        return;
    }
    object->count--;
    free_unless_held(object);
}

void kont__check_ring_of(kont__object *object) {
    kont__mutex_lock(&kont__cycles_lock);
    free_unless_held(object);
}
