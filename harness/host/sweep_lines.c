/* The lines `kcts: sweep`, which tell the steps of a sequence and what was seen in each. */
#include "sweep.h"

#include "calls.h"

#include <stdatomic.h>
#include <string.h>

enum {
    LINE_SIZE = 1000,
    WORD_SIZE = 100,
    MOST_SIGHTINGS = 30000 /* in one sequence */
};

static const char prefix[] = "kcts: sweep";

/* Under the host's lock, but for a signal handler's look at the line. */
static char line[LINE_SIZE + WORD_SIZE + sizeof "\n"] = "kcts: sweep";
static atomic_size_t size = sizeof prefix - 1;
static k_ref errors[K_MOST_MOVES + 1];
static int last_error, sightings;
static atomic_bool is_deaf;

static void print_line(void) {
    size_t end = size;
    if (end == strlen(prefix))
        return;
    memcpy(line + end, "\n", sizeof "\n");
    atomic_store_explicit(&size, strlen(prefix), memory_order_relaxed);
    host_print(line);
}

static void append(const char *first, const char *second) {
    host_lock();
    if (size > LINE_SIZE)
        print_line();
    char *end = line + size;
    *end++ = ' ';
    end = stpcpy(stpcpy(end, first), second);
    atomic_store_explicit(&size, (size_t)(end - line), memory_order_relaxed);
    host_unlock();
}

void host_say(const char *word) {
    append(word, "");
    if (host_tracing) {
        host_lock();
        print_line();
        host_unlock();
    }
}

void host_end_line(void) {
    host_lock();
    print_line();
    memset(errors, 0, (size_t)(last_error + 1) * sizeof *errors);
    last_error = sightings = 0;
    host_unlock();
    is_deaf = false;
}

void host_stop_listening(void) {
    is_deaf = true;
}

void host_write_open_line(void) {
    if (size > strlen(prefix)) {
        host_write(line, size);
        host_write("\n", 1);
    }
}

/* snprintf would take a quarter of a sweep's time. Returns the end of the digits. */
static char *put_number(char *at, int number) {
    if (number >= 10)
        at = put_number(at, number / 10);
    *at++ = (char)('0' + number % 10);
    *at = '\0';
    return at;
}

void k_tell(int who, const char *word) {
    static const char *const listeners[] = {
        "undelivered=", "close-handler=", "exception-handler=", "dispatcher="};
    if (is_deaf)
        return;
    char number[WORD_SIZE];
    if (who > 0)
        memcpy(put_number(number, who), "=", sizeof "=");
    append(who > 0 ? number : listeners[K_UNDELIVERED - who], word);
    host_lock();
    bool is_endless = ++sightings > MOST_SIGHTINGS;
    host_unlock();
    if (is_endless)
        host_abandon("endless", "step");
}

static void tell_number(int who, const char *before, int64_t number) {
    char word[WORD_SIZE];
    if (number >= 0 && number <= K_MOST_MOVES)
        put_number(stpcpy(word, before), (int)number);
    k_tell(who, number < 0 ? "negative" : number > K_MOST_MOVES ? "too-large" : word);
}

k_ref k_error_of(const k_move *move) {
    k_ref error = k_error("error");
    host_lock();
    errors[move->number] = error;
    last_error = move->number > last_error ? move->number : last_error;
    host_unlock();
    return error;
}

/* A copy counts as what it is a copy of. */
static void tell_exception(int who, k_ref exception, int64_t kind) {
    k_ref original = kind == KCTS_THROWABLE ? k_original(exception) : NULL;
    host_lock();
    int number = original ? last_error : 0;
    while (number > 0 && !(errors[number] && host_core->same(errors[number], original)))
        number--;
    host_unlock();
    if (number > 0)
        tell_number(who, "error", number);
    else
        k_tell(who, host_kind_names[kind]);
}

void k_tell_value(int who, k_ref value) {
    int64_t word;
    kcts_type type = host_inspect(value, &word);
    if (type == KCTS_EXCEPTION)
        tell_exception(who, value, word);
    else if (type == KCTS_BOX && word <= 1)
        k_tell(who, word ? "true" : "false");
    else if (type == KCTS_BOX)
        tell_number(who, "", host_int_in(word));
    else
        k_tell(who, type == KCTS_UNIT ? "unit" : value ? "object" : "null");
}

void k_tells_value(const k_move *move, k_ref value) {
    k_tell_value(move->number, value);
}

void k_tells_number(const k_move *move, k_ref number) {
    int64_t word;
    if (host_inspect(number, &word) == KCTS_BOX)
        tell_number(move->number, "", word);
    else
        k_tell_value(move->number, number);
}

void host_tell_result(const k_move *move, k_result result) {
    if (k_is_thrown(result))
        k_tell_value(move->number, result.handle);
    else if (move->operation->tell)
        move->operation->tell(move, result.handle);
    else
        k_tell(move->number, "unit");
}
