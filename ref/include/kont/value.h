/* Values, results, and the ownership rule that the whole library follows.
 *
 * 1. Objects are counted. A function that makes one gives its caller a reference, or NULL when
 *    memory ran out. Arguments are borrowed unless the function says that it takes them.
 * 2. References move. A resume takes one reference to the continuation, and the result.
 *    Retain first to keep a handle.
 * 3. A suspend function is lent its caller's reference to the caller's frame. If it returns a value
 *    or throws, the caller has it still. If it suspends, it has kept it: from then on nobody on the
 *    stack may touch the frame, which another thread may already have finished and freed.
 * 4. A frame owns its completion, and borrows its context from it. The wrapper that an interceptor
 *    puts around a frame shares the frame's count, so the two make no cycle.
 * 5. A job and whatever waits on it own each other until the job completes. So cancel your jobs and
 *    close your dispatchers. A program whose jobs all complete leaks nothing, unless it makes a
 *    cycle itself: through `data` or locals of its own, or the values of a channel or a flow.
 *
 * Nothing unwinds. Where Kotlin returns Unit or throws, a function returns NULL or an exception
 * that its caller then owns, and so does a callback. Any thread may call any function.
 */
#ifndef KONT_VALUE_H
#define KONT_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define KONT__PLAIN_API extern "C" __attribute__((visibility("default")))
#else
#define KONT__PLAIN_API extern __attribute__((visibility("default")))
#endif

/* With -DKONT_STRICT the compiler warns of a result that is dropped, and so leaks or hides an
 * exception, and of a NULL where none is allowed. The numbers are those of parameters, from 1. */
#ifdef KONT_STRICT
#define KONT_API KONT__PLAIN_API __attribute__((warn_unused_result))
#define KONT__NONNULL(...) __attribute__((nonnull(__VA_ARGS__)))
#else
#define KONT_API KONT__PLAIN_API
#define KONT__NONNULL(...)
#endif

/* An exception is passed on as it is, and never copied. [RESULT-8] */
typedef struct kont_exception kont_exception;

/* Kotlin's Any?: null, Unit, an integer one bit narrower than a pointer, or a counted object. */
typedef struct kont_value {
    uintptr_t bits;
} kont_value;

/* What a suspend function gives: a value, a thrown exception, or COROUTINE_SUSPENDED.
 * A result owns the value or the exception in it. */
typedef struct kont_result {
    uintptr_t bits;
} kont_result;

/* The encoding, for the inline functions below. An odd word is an integer; otherwise the low three
 * bits say what the word is. So null, Unit and the marker are three words, and only its tag makes
 * an exception a failure. [RESULT-2, RESULT-3, RESULT-4] */
enum {
    KONT__TAG_MASK = 7,
    KONT__TAG_OBJECT = 0,
    KONT__TAG_THROWN = 2,
    KONT__TAG_CONSTANT = 4,
    KONT__UNIT = 0 << 3 | KONT__TAG_CONSTANT,
    KONT__SUSPENDED = 1 << 3 | KONT__TAG_CONSTANT,
    KONT__INTERCEPTOR_KEY = 2 << 3 | KONT__TAG_CONSTANT,
    KONT__JOB_KEY = 3 << 3 | KONT__TAG_CONSTANT,
    KONT__EXCEPTION_HANDLER_KEY = 4 << 3 | KONT__TAG_CONSTANT,
    KONT__NAME_KEY = 5 << 3 | KONT__TAG_CONSTANT
};

/* Adds a reference to any object of this library, and returns the object. NULL is allowed. */
KONT__PLAIN_API void *kont_retain(void *object);

/* Gives up a reference. The last one destroys the object and whatever only it owned, in constant
 * stack. NULL is allowed. */
KONT__PLAIN_API void kont_release(void *object);

/* Makes an object of `size` zeroed bytes, aligned as malloc's are, for your own data. `destroy`,
 * which may be NULL, gets those bytes when the last reference goes. */
KONT_API void *kont_box_new(size_t size, void (*destroy)(void *data));

/* The bytes of a box. They live as long as it does. */
KONT_API void *kont_box_data(void *box) KONT__NONNULL(1);

/* The conversions below never change a count: the reference goes wherever the word goes. */

static inline kont_value kont__value(uintptr_t bits) {
    kont_value value = {bits};
    return value;
}

static inline kont_value kont_null(void) {
    return kont__value(0);
}

static inline kont_value kont_unit(void) {
    return kont__value(KONT__UNIT);
}

static inline kont_value kont_int(intptr_t number) {
    return kont__value((uintptr_t)number << 1 | 1);
}

static inline bool kont_is_int(kont_value value) {
    return (value.bits & 1) != 0;
}

static inline intptr_t kont_as_int(kont_value value) {
    return (intptr_t)value.bits >> 1;
}

/* An address of yours as an integer value, which owns nothing. Handy as a callback's `data`. */
static inline kont_value kont_pointer(const void *pointer) {
    return kont_int((intptr_t)pointer);
}

static inline void *kont_as_pointer(kont_value value) {
    return (void *)kont_as_int(value);
}

/* Any object of this library as a value; NULL gives null. */
static inline kont_value kont_object(void *object) {
    return kont__value((uintptr_t)object);
}

/* The object that a value is, or NULL if it is none. */
static inline void *kont_as_object(kont_value value) {
    return (value.bits & KONT__TAG_MASK) == KONT__TAG_OBJECT ? (void *)value.bits : NULL;
}

/* Kotlin's ===. */
static inline bool kont_same(kont_value a, kont_value b) {
    return a.bits == b.bits;
}

/* Result.success, Result.failure and COROUTINE_SUSPENDED, and how to tell them apart. */
static inline kont_result kont_success(kont_value value) {
    kont_result result = {value.bits};
    return result;
}

static inline kont_result kont_failure(kont_exception *exception) {
    kont_result result = {(uintptr_t)exception | KONT__TAG_THROWN};
    return result;
}

static inline kont_result kont_suspended(void) {
    kont_result result = {KONT__SUSPENDED};
    return result;
}

static inline bool kont_is_suspended(kont_result result) {
    return result.bits == KONT__SUSPENDED;
}

static inline bool kont_is_failure(kont_result result) {
    return __builtin_expect((result.bits & KONT__TAG_MASK) == KONT__TAG_THROWN, false);
}

/* The value of a result that is neither a failure nor suspended. */
static inline kont_value kont_result_value(kont_result result) {
    return kont__value(result.bits);
}

/* Result.exceptionOrNull(). */
static inline kont_exception *kont_result_exception(kont_result result) {
    return kont_is_failure(result) ? (kont_exception *)(result.bits - KONT__TAG_THROWN) : NULL;
}

/* kont_retain and kont_release for whatever object a value or a result holds. */

static inline kont_value kont_value_retain(kont_value value) {
    if (kont_as_object(value)) {
        kont_retain(kont_as_object(value));
    }
    return value;
}

static inline void kont_value_release(kont_value value) {
    if (kont_as_object(value)) {
        kont_release(kont_as_object(value));
    }
}

static inline kont_value kont__payload(kont_result result) {
    return kont__value(result.bits & ~(uintptr_t)KONT__TAG_THROWN);
}

static inline kont_result kont_result_retain(kont_result result) {
    kont_value_retain(kont__payload(result));
    return result;
}

static inline void kont_result_release(kont_result result) {
    kont_value_release(kont__payload(result));
}

#endif
