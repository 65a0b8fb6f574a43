/* Memory, errors, lists of strings and files. */
#ifndef KCTS_RUNNER_UTIL_H
#define KCTS_RUNNER_UTIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum status {
    STATUS_CONFORMS = 0,
    STATUS_FAILS = 1,
    STATUS_CANNOT_JUDGE = 2
};

/* Prints the message and exits with STATUS_CANNOT_JUDGE. Callers free nothing first, so it uses
 * quick_exit, where no leak checker changes the status. */
_Noreturn void die(const char *pattern, ...) PRINTF_LIKE(1, 2);
/* Has `die` call the handler, if it is not null, with the message; unless memory has run out. */
typedef void death_handler(void *data, const char *message);
void on_death(death_handler *handler, void *data);

/* These die when memory runs out. `allocate` zeroes. The caller frees the result. */
void *must(void *allocated) __attribute__((returns_nonnull));
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
char *copy(const char *text) __attribute__((returns_nonnull));
char *format(const char *pattern, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

/* Makes room for element `count` of an array that only this function has sized. */
void *grow(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

/* A list that owns its strings. Zeroed, it is empty. */
struct strings {
    char **items;
    size_t count;
};

void strings_take(struct strings *list, char *text);
/* Adds a copy, unless the list has the text already. */
void strings_include(struct strings *list, const char *text);
/* Includes each item of a comma-separated list. */
void strings_include_all(struct strings *list, const char *items);
bool strings_have(const struct strings *list, const char *text);
char *strings_join(const struct strings *list, const char *separator);
void strings_free(struct strings *list);

/* A string written through stdio. It must not move between open and close. */
struct buffer {
    FILE *stream;
    char *text;
    size_t size, capacity;
};

FILE *buffer_open(struct buffer *buffer);
/* Returns the text, which the caller frees. */
char *buffer_close(struct buffer *buffer);

/* The bytes of a file, and a NUL, which the caller frees. Dies if it cannot be read, or is past the
 * limit; `kind` is for that message, as in "a results file". */
char *file_read(const char *path, const char *kind, size_t limit, size_t *size);
/* Dies unless `file_replace` can be expected to work, so that a long run is not wasted. */
void file_check_writable(const char *path);
/* Whether it is a regular file already, other than standard output. */
bool file_is_kept(const char *path);
/* Whether both name one regular file, or are the same name of one that is still to be made. */
bool file_is_same(const char *a, const char *b);
/* Replaces a regular file atomically, keeping its mode; writes through to a device or a pipe. */
void file_replace(const char *path, const char *text);
/* The same, but where that dies, this prints the message and returns false. */
bool file_try_replace(const char *path, const char *text);

/* Seconds on a monotonic clock. */
double now(void);

#endif
