/*
 * The rest of ThreadSanitizer's interface. An annotation claims that accesses are ordered, or that
 * their race does no harm. The explorer is there to test such claims, so it believes none.
 */
#include "explore.h"

/* It takes any arguments, and gives 0 or NULL to a caller that expects something. */
#define IGNORED(name)                                                                              \
    REPLACE(void *, name, void) {                                                                  \
        return NULL;                                                                               \
    }

/* From the compiler. Every order here is sequentially consistent, so a fence adds nothing. */
IGNORED(__tsan_init)
IGNORED(__tsan_atomic_thread_fence)
IGNORED(__tsan_atomic_signal_fence)
IGNORED(__tsan_ignore_thread_begin)
IGNORED(__tsan_ignore_thread_end)

/* sanitizer/tsan_interface.h. No report is ever made, so there is none to ask about. */
IGNORED(__tsan_acquire)
IGNORED(__tsan_release)
IGNORED(__tsan_mutex_create)
IGNORED(__tsan_mutex_destroy)
IGNORED(__tsan_mutex_pre_lock)
IGNORED(__tsan_mutex_post_lock)
IGNORED(__tsan_mutex_pre_unlock)
IGNORED(__tsan_mutex_post_unlock)
IGNORED(__tsan_mutex_pre_signal)
IGNORED(__tsan_mutex_post_signal)
IGNORED(__tsan_mutex_pre_divert)
IGNORED(__tsan_mutex_post_divert)
IGNORED(__tsan_check_no_mutexes_held)
IGNORED(__tsan_external_register_header)
IGNORED(__tsan_external_assign_tag)
IGNORED(__tsan_set_fiber_name)
IGNORED(__tsan_on_initialize)
IGNORED(__tsan_flush_memory)
IGNORED(__tsan_get_current_report)
IGNORED(__tsan_get_report_data)
IGNORED(__tsan_get_report_stack)
IGNORED(__tsan_get_report_mop)
IGNORED(__tsan_get_report_loc)
IGNORED(__tsan_get_report_mutex)
IGNORED(__tsan_get_report_thread)
IGNORED(__tsan_get_report_unique_tid)

HOOK(const void *, external_register_tag, const char *type) {
    return type;
}

HOOK(int, on_finalize, int failed) {
    return failed;
}

HOOK(const char *, default_options, void) {
    return "";
}

HOOK(const char *, default_suppressions, void) {
    return "";
}

/* sanitizer/common_interface_defs.h */
IGNORED(__sanitizer_get_module_and_offset_for_pc)
IGNORED(__sanitizer_get_report_path)
IGNORED(__sanitizer_print_stack_trace)
IGNORED(__sanitizer_report_error_summary)
IGNORED(__sanitizer_sandbox_on_notify)
IGNORED(__sanitizer_set_death_callback)
IGNORED(__sanitizer_set_report_fd)
IGNORED(__sanitizer_set_report_path)

REPLACE(int, __sanitizer_acquire_crash_state, void) {
    static bool is_taken;
    bool was_taken = is_taken;
    is_taken = true;
    return !was_taken;
}

/* It knows no names, so the list of them is empty. */
#define SYMBOLIZE(name)                                                                            \
    REPLACE(void, name, void *address, const char *format, char *names, size_t size) {             \
        (void)address;                                                                             \
        (void)format;                                                                              \
        if (size)                                                                                  \
            *names = '\0';                                                                         \
    }
SYMBOLIZE(__sanitizer_symbolize_pc)
SYMBOLIZE(__sanitizer_symbolize_global)

/* The dynamic annotations, as Abseil and others declare them. */
IGNORED(AnnotateBenignRace)
IGNORED(AnnotateBenignRaceSized)
IGNORED(AnnotateCondVarSignal)
IGNORED(AnnotateCondVarSignalAll)
IGNORED(AnnotateCondVarWait)
IGNORED(AnnotateEnableRaceDetection)
IGNORED(AnnotateExpectRace)
IGNORED(AnnotateFlushExpectedRaces)
IGNORED(AnnotateFlushState)
IGNORED(AnnotateHappensAfter)
IGNORED(AnnotateHappensBefore)
IGNORED(AnnotateIgnoreReadsBegin)
IGNORED(AnnotateIgnoreReadsEnd)
IGNORED(AnnotateIgnoreSyncBegin)
IGNORED(AnnotateIgnoreSyncEnd)
IGNORED(AnnotateIgnoreWritesBegin)
IGNORED(AnnotateIgnoreWritesEnd)
IGNORED(AnnotateMemoryIsInitialized)
IGNORED(AnnotateMemoryIsUninitialized)
IGNORED(AnnotateMutexIsNotPHB)
IGNORED(AnnotateMutexIsUsedAsCondVar)
IGNORED(AnnotateNewMemory)
IGNORED(AnnotateNoOp)
IGNORED(AnnotatePCQCreate)
IGNORED(AnnotatePCQDestroy)
IGNORED(AnnotatePCQGet)
IGNORED(AnnotatePCQPut)
IGNORED(AnnotatePublishMemoryRange)
IGNORED(AnnotateRWLockAcquired)
IGNORED(AnnotateRWLockCreate)
IGNORED(AnnotateRWLockCreateStatic)
IGNORED(AnnotateRWLockDestroy)
IGNORED(AnnotateRWLockReleased)
IGNORED(AnnotateThreadName)
IGNORED(AnnotateTraceMemory)
IGNORED(AnnotateUnpublishMemoryRange)
IGNORED(RunningOnValgrind)
IGNORED(WTFAnnotateBenignRaceSized)
IGNORED(WTFAnnotateHappensAfter)
IGNORED(WTFAnnotateHappensBefore)

REPLACE(double, ValgrindSlowdown, void) {
    return 1;
}

REPLACE(const char *, ThreadSanitizerQuery, void) {
    return "0";
}
