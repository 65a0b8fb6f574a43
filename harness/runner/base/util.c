#include "util.h"

#include <errno.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static death_handler *last_act;
static void *last_data;

void on_death(death_handler *handler, void *data) {
    last_act = handler;
    last_data = data;
}

void die(const char *pattern, ...) {
    char message[BUFSIZ]; /* There may be no memory left. */
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(message, sizeof message, pattern, arguments);
    va_end(arguments);
    va_start(arguments, pattern);
    fflush(stdout);
    fputs("kcts: ", stderr);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    death_handler *handler = last_act;
    last_act = NULL;
    if (handler)
        handler(last_data, message);
    quick_exit(STATUS_CANNOT_JUDGE);
}

void *must(void *allocated) {
    if (allocated)
        return allocated;
    on_death(NULL, NULL); /* Any object may be half made. */
    die("out of memory; raise `ulimit -v`, or the container's limit");
}

void *allocate(size_t count, size_t size) {
    return must(calloc(count ? count : 1, size));
}

char *copy(const char *text) {
    return must(strdup(text));
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text = NULL;
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    return must(length < 0 ? NULL : text);
}

void *grow(void *array, size_t count, size_t size) {
    bool full = (count & (count - 1)) == 0; /* Capacities are powers of two. */
    return must(full ? reallocarray(array, count ? 2 * count : 1, size) : array);
}

void strings_take(struct strings *list, char *text) {
    list->items = grow(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = text;
}

void strings_include(struct strings *list, const char *text) {
    if (!strings_have(list, text))
        strings_take(list, copy(text));
}

void strings_include_all(struct strings *list, const char *items) {
    char *text = copy(items);
    char *rest = NULL;
    for (char *item = strtok_r(text, ", ", &rest); item; item = strtok_r(NULL, ", ", &rest))
        strings_include(list, item);
    free(text);
}

bool strings_have(const struct strings *list, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

char *strings_join(const struct strings *list, const char *separator) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (size_t i = 0; i < list->count; i++)
        fprintf(out, "%s%s", i ? separator : "", list->items[i]);
    return buffer_close(&buffer);
}

void strings_free(struct strings *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct strings){0};
}

/* A stream of open_memstream would drop what finds no memory, and report no error. */
static ssize_t buffer_write(void *data, const char *bytes, size_t size) {
    struct buffer *buffer = data;
    if (buffer->size + size >= buffer->capacity) {
        buffer->capacity = buffer->size + buffer->size / 2 + size + 1;
        buffer->text = must(realloc(buffer->text, buffer->capacity));
    }
    memcpy(buffer->text + buffer->size, bytes, size);
    buffer->size += size;
    buffer->text[buffer->size] = '\0';
    return (ssize_t)size;
}

FILE *buffer_open(struct buffer *buffer) {
    *buffer = (struct buffer){.text = copy("")};
    buffer->stream = must(fopencookie(buffer, "w", (cookie_io_functions_t){.write = buffer_write}));
    return buffer->stream;
}

char *buffer_close(struct buffer *buffer) {
    return must(fclose(buffer->stream) == 0 ? buffer->text : NULL);
}

char *file_read(const char *path, const char *kind, size_t limit, size_t *size) {
    FILE *file = fopen(path, "re");
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    char bytes[BUFSIZ];
    for (*size = 0; file && !feof(file) && !ferror(file) && *size <= limit;)
        *size += fwrite(bytes, 1, fread(bytes, 1, sizeof bytes, file), out);
    if (!file || ferror(file))
        die("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    if (*size > limit)
        die("%s: %s may have at most %zu bytes", path, kind, limit);
    return buffer_close(&buffer);
}

static bool write_and_close(FILE *out, const char *text) {
    bool written = fputs(text, out) != EOF;
    return fclose(out) == 0 && written;
}

static bool is_same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool file_is_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    if (stat(a, &first) != 0 || stat(b, &second) != 0)
        return strcmp(a, b) == 0;
    return S_ISREG(first.st_mode) && is_same_inode(&first, &second);
}

static bool is_standard_output(const struct stat *info) {
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && is_same_inode(&output, info);
}

bool file_is_kept(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode) && !is_standard_output(&info);
}

void file_check_writable(const char *path) {
    struct stat info;
    bool exists = stat(path, &info) == 0;
    if (exists && S_ISDIR(info.st_mode))
        die("cannot write %s: it is a folder", path);
    if (exists && access(path, W_OK) != 0)
        die("cannot write %s: %s", path, strerror(errno));
    if (exists && (!S_ISREG(info.st_mode) || is_standard_output(&info)))
        return;
    char *target = exists ? realpath(path, NULL) : copy(path);
    if (!target || access(dirname(target), W_OK) != 0) /* The new file is made beside the old. */
        die("cannot write %s: its folder: %s", path, strerror(errno));
    free(target);
}

/* Returns an error number, or 0. `old` is null if there is no such file yet. */
static int replace_regular(const char *path, const struct stat *old, const char *text) {
    char *target = old ? realpath(path, NULL) : copy(path);
    if (!target)
        return errno;
    char *draft = format("%s.%ld.tmp", target, (long)getpid());
    FILE *out = fopen(draft, "wxe");
    bool replaced = out && write_and_close(out, text) &&
                    (!old || chmod(draft, old->st_mode & 0777) == 0) && rename(draft, target) == 0;
    int error = replaced ? 0 : errno;
    if (out && !replaced)
        unlink(draft);
    free(draft);
    free(target);
    return error;
}

bool file_try_replace(const char *path, const char *text) {
    struct stat info;
    bool exists = stat(path, &info) == 0;
    int error = 0;
    if (exists && is_standard_output(&info)) { /* As with --json /dev/stdout >>build.log */
        fputs(text, stdout);
    } else if (exists && !S_ISREG(info.st_mode)) {
        FILE *out = fopen(path, "we");
        error = out && write_and_close(out, text) ? 0 : errno;
    } else {
        error = replace_regular(path, exists ? &info : NULL, text);
    }
    if (error) {
        fflush(stdout);
        fprintf(stderr, "kcts: cannot write %s: %s\n", path, strerror(error));
    }
    return !error;
}

void file_replace(const char *path, const char *text) {
    if (!file_try_replace(path, text))
        quick_exit(STATUS_CANNOT_JUDGE);
}

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
