/* How alike two failures look. */
#ifndef KCTS_RUNNER_SIGNS_H
#define KCTS_RUNNER_SIGNS_H

#include "../judging/catalog.h"
#include "failure.h"

/* A new object with how many cases of the corpus have each word in their log. */
json_t *words_of_corpus(const struct catalog *catalog);

/* A new object that gives a weight to each sign of the failure: its mark, its verdict, the
 * functions in which its schedule preempts a thread, and the words that its log gained or lost, of
 * which the rare ones weigh more. As a vector, it has length 1. */
json_t *signs_of(const struct failure *failure, const json_t *corpus, size_t corpus_size);

/* The scalar product of two such vectors, or of sums of them. */
double signs_product(json_t *a, json_t *b);

#endif
