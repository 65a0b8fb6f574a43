/* The operations on a Mutex and on a Semaphore. */
#include "interpreter.h"

/* Any object can be an owner, and this runtime can make a mutex. */
static k_ref owner(int choice) {
    if (choice == 0)
        return NULL;
    k_ref *made = &fuzz_world.owners[choice - 1];
    if (!*made)
        *made = k_mutex(false);
    return *made;
}

static k_ref pick_lock(const fuzz_site *site) {
    bool is_mutex = fuzz_forms[site->code].uses == FUZZ_MUTEXES;
    const fuzz_made *made = fuzz_pick(is_mutex ? &fuzz_world.mutexes : &fuzz_world.semaphores,
                                      site->arguments[0], NULL);
    return made ? made->object : NULL;
}

static void make(const fuzz_site *site) {
    const int *arguments = site->arguments;
    bool is_mutex = site->code == FUZZ_MUTEX;
    k_result made = is_mutex ? K_TRY(mutex, mutex_new(arguments[0] != 0))
                             : k_try_semaphore(arguments[0] + 1, arguments[1]);
    k_log_outcome(fuzz_label(site->index, "").text, made);
    if (k_is_value(made))
        fuzz_record(is_mutex ? &fuzz_world.mutexes : &fuzz_world.semaphores, site->index,
                    made.handle);
}

void fuzz_act_on_lock(const fuzz_site *site) {
    if (fuzz_forms[site->code].makes) {
        make(site);
        return;
    }
    k_ref lock = pick_lock(site);
    if (!lock)
        return;
    fuzz_text label = fuzz_label(site->index, "");
    if (site->code == FUZZ_TRY_LOCK)
        k_log_result(label.text, k_try_lock(lock, owner(site->arguments[1])));
    else if (site->code == FUZZ_UNLOCK)
        k_log_outcome(label.text, k_unlock(lock, owner(site->arguments[1])));
    else if (site->code == FUZZ_TRY_ACQUIRE)
        k_log_value(label.text, k_try_acquire(lock));
    else
        k_log_outcome(label.text, k_release_permit(lock));
}

k_result fuzz_call_lock(const fuzz_site *site) {
    k_ref lock = pick_lock(site);
    if (!lock)
        return fuzz_skipped();
    if (site->code == FUZZ_LOCK)
        return K_TRY(mutex, lock(lock, owner(site->arguments[1]), site->caller));
    if (site->code == FUZZ_ACQUIRE)
        return K_TRY(semaphore, acquire(lock, site->caller));
    k_ref action = FUZZ_LAMBDA(site, .gives = FUZZ_GIVES_NUMBER, .outlet = site->outlet);
    if (site->code == FUZZ_WITH_LOCK)
        return K_TRY(mutex, with_lock(lock, owner(site->arguments[1]), action, site->caller));
    return K_TRY(semaphore, with_permit(lock, action, site->caller));
}

void fuzz_log_locks(const char *kind) {
    for (int i = 0; i < fuzz_world.mutexes.count; i++) {
        k_ref mutex = fuzz_world.mutexes.items[i].object;
        k_log_value(kind, k_is_locked(mutex));
        k_log_value(kind, k_holds_lock(mutex, owner(1)));
    }
    for (int i = 0; i < fuzz_world.semaphores.count; i++)
        k_log_number(kind, k_available_permits(fuzz_world.semaphores.items[i].object));
}
