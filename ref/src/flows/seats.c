/* The order in which a shared flow resumes its subscribers. Each gets the first free seat after the
 * one given last, in a row that doubles when it is full. So it is on Kotlin/JVM. [SHARED-15] */
#include "shared.h"

static void search_from_the_start(kont__seats *self) {
    self->next = 0;
    self->at_or_after_next = self->taken.next;
}

void kont__seats_init(kont__seats *self) {
    kont__queue_init(&self->taken);
    search_from_the_start(self);
}

static bool is_next_taken(const kont__seats *self) {
    return self->at_or_after_next != &self->taken &&
           kont__subscriber_at(self->at_or_after_next)->seat == self->next;
}

void kont__seats_give(kont__seats *self, kont__subscriber *subscriber) {
    if (self->taken_count++ == self->count) {
        self->count = self->count ? 2 * self->count : 2;
    }
    while (self->next == self->count || is_next_taken(self)) {
        if (self->next == self->count) {
            search_from_the_start(self);
        } else {
            self->next++;
            self->at_or_after_next = self->at_or_after_next->next;
        }
    }
    subscriber->seat = self->next++;
    kont__link_before(self->at_or_after_next, &subscriber->place);
    kont_retain(subscriber);
}

void kont__seats_vacate(kont__seats *self, kont__subscriber *subscriber) {
    if (self->at_or_after_next == &subscriber->place) {
        self->at_or_after_next = subscriber->place.next;
    }
    kont__unlink(&subscriber->place);
    kont_release(subscriber);
    if (--self->taken_count == 0) {
        search_from_the_start(self);
    }
}

static void subscriber_destroy(void *object) {
    (void)object;
}

KONT__AT_LOAD static void define_subscriber(void) {
    kont__destroy_methods[KONT__SUBSCRIBER] = subscriber_destroy;
}
