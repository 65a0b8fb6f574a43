/* Reading a results file, which may be old or from anywhere, and counting by name. */
#ifndef KCTS_RUNNER_FIELDS_H
#define KCTS_RUNNER_FIELDS_H

#include "../base/util.h"

#include <jansson.h>

/* The object's or the array's string, or an empty one. */
const char *text_at(const json_t *object, const char *key);
const char *text_in(const json_t *array, size_t index);
/* The length of the object's array, or 0. */
size_t size_at(const json_t *object, const char *key);

/* Whether the message describes a wrong log. */
bool names_a_step(const char *message);

/* These take a case of the results. One that was not judged neither passed nor failed. */
bool case_is_sweep(const json_t *result);
bool case_passed(const json_t *result);
bool case_fails_the_run(const json_t *result);

/* Adds to a number in an object, and returns the sum. */
json_int_t count_up(json_t *counts, const char *key, json_int_t amount);
void weigh_up(json_t *weights, const char *key, double amount);

#endif
