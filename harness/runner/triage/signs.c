#include "signs.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A word that a log gains weighs from under 1, if every case logs it, to about 7, if none does. */
enum {
    MARK = 10,
    DEPARTURE = 7,
    STOP = 4,
    KIND_OF_DIFFERENCE = 2
};
static const double lost_word_share = 0.5;

/* The event's kind and the words of its detail, which are told apart by a space. */
static void count_words(json_t *counts, const json_t *event) {
    if (event)
        count_up(counts, text_at(event, "kind"), 1);
    for (const char *at = text_at(event, "detail"); *at;) {
        int length = 0;
        while (isalpha((unsigned char)at[length]))
            length++;
        if (length) {
            char *word = format(" %.*s", length, at);
            count_up(counts, word, 1);
            free(word);
        }
        at += length ? length : 1;
    }
}

static json_t *words_of_event(const json_t *event) {
    json_t *counts = must(json_object());
    count_words(counts, event);
    return counts;
}

static json_t *words_of_log(const json_t *log) {
    json_t *counts = must(json_object());
    for (size_t i = 0; i < json_array_size(log); i++)
        count_words(counts, json_array_get(log, i));
    return counts;
}

json_t *words_of_corpus(const struct catalog *catalog) {
    json_t *corpus = must(json_object());
    const json_t *cases = json_object_get(catalog->json, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *logs = json_object_get(json_array_get(cases, i), "logs");
        json_t *words = words_of_log(json_array_get(logs, 0));
        for (void *at = json_object_iter(words); at; at = json_object_iter_next(words, at))
            count_up(corpus, json_object_iter_key(at), 1);
        json_decref(words);
    }
    return corpus;
}

struct weighing {
    json_t *signs;
    const json_t *corpus;
    size_t corpus_size;
};

static void set_sign(json_t *signs, const char *sort, const char *name, double weight) {
    char *key = format("%s %s", sort, name);
    json_object_set_new_nocheck(signs, key, json_real(weight));
    free(key);
}

/* Makes a sign of each word that is more frequent in `more` than in `fewer`, and takes both. */
static void add_surplus(const struct weighing *to, const char *sort, double share, json_t *more,
                        json_t *fewer) {
    for (void *at = json_object_iter(more); at; at = json_object_iter_next(more, at)) {
        const char *word = json_object_iter_key(at);
        double cases = json_number_value(json_object_get(to->corpus, word));
        if (json_integer_value(json_object_iter_value(at)) >
            json_integer_value(json_object_get(fewer, word)))
            set_sign(to->signs, sort, word, share * log1p((double)to->corpus_size / (cases + 1)));
    }
    json_decref(more);
    json_decref(fewer);
}

static void add_difference(const struct weighing *to, const struct failure *failure) {
    const json_t *result = failure->result;
    const json_t *wanted = event_at_difference(result, "expected");
    const json_t *got = event_at_difference(result, "actual");
    add_surplus(to, "lost", lost_word_share, words_of_event(wanted), words_of_event(got));
    add_surplus(to, "gained", 1, words_of_event(got), words_of_event(wanted));
    if (failure->symptom.kind == SYMPTOM_LOG)
        add_surplus(to, "gained", 1, words_of_log(json_object_get(result, "actual")),
                    words_of_log(json_object_get(result, "expected")));
    set_sign(to->signs, "difference", text_at(json_object_get(result, "difference"), "kind"),
             KIND_OF_DIFFERENCE);
}

/* A frame is `FUNCTION at PLACE (MODULE)`, where the place may be missing. */
static char *function_of(const char *frame) {
    const char *end = strstr(frame, " at ");
    end = end ? end : strrchr(frame, ' ');
    return end ? format("%.*s", (int)(end - frame), frame) : copy(frame);
}

/* The step that should have been atomic is near where the explorer preempted a thread. */
static void add_preemptions(json_t *signs, const json_t *race) {
    enum {
        FRAMES = 3 /* The innermost is often a lock or a count of references. */
    };
    static const char preempted[] = "is preempted";
    for (size_t i = 0; i < size_at(race, "turns"); i++) {
        const json_t *turn = json_array_get(json_object_get(race, "turns"), i);
        if (strncmp(text_at(turn, "why"), preempted, strlen(preempted)) != 0)
            continue;
        for (size_t j = 0; j < FRAMES && j < size_at(turn, "stack"); j++) {
            char *function = function_of(text_in(json_object_get(turn, "stack"), j));
            set_sign(signs, "preempted", function, MARK);
            free(function);
        }
    }
}

json_t *signs_of(const struct failure *failure, const json_t *corpus, size_t corpus_size) {
    json_t *signs = must(json_object());
    const struct symptom *symptom = &failure->symptom;
    const json_t *departs = json_object_get(failure->result, "departs");
    for (size_t i = 0; i < json_array_size(departs); i++)
        set_sign(signs, "departs", text_in(departs, i), DEPARTURE);
    if (symptom->mark && symptom->kind != SYMPTOM_DEPARTURE)
        set_sign(signs, "mark", symptom->mark, MARK);
    const char *verdict = text_at(failure->result, "failure");
    bool stopped = strcmp(verdict, "fail") != 0;
    if (stopped)
        set_sign(signs, "verdict", verdict, STOP);
    if (!stopped || event_at_difference(failure->result, "actual"))
        add_difference(&(struct weighing){signs, corpus, corpus_size}, failure);
    add_preemptions(signs, json_object_get(failure->result, "race"));

    double length = sqrt(signs_product(signs, signs));
    for (void *at = json_object_iter(signs); at; at = json_object_iter_next(signs, at)) {
        json_t *weight = json_object_iter_value(at);
        json_real_set(weight, json_real_value(weight) / length);
    }
    return signs;
}

double signs_product(json_t *a, json_t *b) {
    if (json_object_size(a) > json_object_size(b))
        return signs_product(b, a);
    double sum = 0;
    for (void *at = json_object_iter(a); at; at = json_object_iter_next(a, at))
        sum += json_real_value(json_object_iter_value(at)) *
               json_real_value(json_object_get(b, json_object_iter_key(at)));
    return sum;
}
