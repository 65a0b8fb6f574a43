#include "fields.h"

#include <string.h>

static const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

const char *text_at(const json_t *object, const char *key) {
    return text_of(json_object_get(object, key));
}

const char *text_in(const json_t *array, size_t index) {
    return text_of(json_array_get(array, index));
}

size_t size_at(const json_t *object, const char *key) {
    return json_array_size(json_object_get(object, key));
}

bool names_a_step(const char *message) {
    return strstr(message, " at step ") != NULL;
}

bool case_is_sweep(const json_t *result) {
    return strncmp(text_at(result, "id"), "sweep/", strlen("sweep/")) == 0;
}

bool case_passed(const json_t *result) {
    const char *verdict = text_at(result, "verdict");
    return strcmp(verdict, "pass") == 0 || strcmp(verdict, "unexpected-pass") == 0;
}

bool case_fails_the_run(const json_t *result) {
    return strcmp(text_at(result, "outcome"), "failed") == 0;
}

json_int_t count_up(json_t *counts, const char *key, json_int_t amount) {
    json_int_t sum = json_integer_value(json_object_get(counts, key)) + amount;
    json_object_set_new_nocheck(counts, key, json_integer(sum));
    return sum;
}

void weigh_up(json_t *weights, const char *key, double amount) {
    double sum = json_real_value(json_object_get(weights, key)) + amount;
    json_object_set_new_nocheck(weights, key, json_real(sum));
}
