/* A move's argument is its owner: 1, 2, or 0 for none. */
#include "operations.h"

static k_ref lock, owners[3];

static k_result make_with(bool locked) {
    owners[1] = k_mutex(false); /* An owner may be any object. */
    owners[2] = k_mutex(false);
    k_result made = K_TRY(mutex, mutex_new(locked));
    lock = made.handle;
    return made;
}

static k_result make_mutex(k_move *move) {
    (void)move;
    return make_with(false);
}

static k_result make_locked_mutex(k_move *move) {
    (void)move;
    return make_with(true);
}

static k_result held_action(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_tell(f->n, "began"), k_hold(f->n, f->self));
    return in;
}

static k_result lock_it(k_move *move) {
    return K_TRY(mutex, lock(lock, owners[move->a], move->caller));
}

static k_result try_lock(k_move *move) {
    return k_try_lock(lock, owners[move->a]);
}

static k_result with_lock(k_move *move) {
    k_ref action = k_function_for(move, held_action, 0);
    return K_TRY(mutex, with_lock(lock, owners[move->a], action, move->caller));
}

static k_result unlock(k_move *move) {
    return k_unlock(lock, owners[move->a]);
}

static k_result is_locked(k_move *move) {
    (void)move;
    return K_TRY(mutex, is_locked(lock));
}

static k_result holds_lock(k_move *move) {
    return K_TRY(mutex, holds_lock(lock, owners[move->a]));
}

const k_operations mutex_operations = {
    .rows = (const k_operation[]){
        {"mutex", make_mutex, .flags = K_MAKES_THE_OBJECT},
        {"locked-mutex", make_locked_mutex, .flags = K_MAKES_THE_OBJECT},
        {"lock", lock_it, k_tells_value, .flags = K_SUSPENDS},
        {"try-lock", try_lock, .tell = k_tells_value},
        {"with-lock", with_lock, k_tells_value, .flags = K_SUSPENDS | K_HOLDS},
        {"unlock", .run = unlock},
        {"is-locked", is_locked, .tell = k_tells_value},
        {"holds-lock", holds_lock, .tell = k_tells_value},
        {0}}};

static k_result make_semaphore(k_move *move) {
    k_result made = k_try_semaphore(move->a, move->b);
    lock = made.handle;
    return made;
}

static k_result acquire(k_move *move) {
    return K_TRY(semaphore, acquire(lock, move->caller));
}

static k_result try_acquire(k_move *move) {
    (void)move;
    return K_TRY(semaphore, try_acquire(lock));
}

static k_result with_permit(k_move *move) {
    return K_TRY(semaphore, with_permit(lock, k_function_for(move, held_action, 0), move->caller));
}

static k_result release(k_move *move) {
    (void)move;
    return k_release_permit(lock);
}

static k_result available_permits(k_move *move) {
    (void)move;
    return K_TRY(semaphore, available_permits(lock));
}

const k_operations semaphore_operations = {
    .rows = (const k_operation[]){
        {"semaphore", make_semaphore, .flags = K_MAKES_THE_OBJECT},
        {"acquire", acquire, k_tells_value, .flags = K_SUSPENDS},
        {"try-acquire", try_acquire, .tell = k_tells_value},
        {"with-permit", with_permit, k_tells_value, .flags = K_SUSPENDS | K_HOLDS},
        {"release", .run = release},
        {"available-permits", available_permits, .tell = k_tells_number},
        {0}}};
