/* Two threads call claim once each, and exactly one must get true. */
#ifndef CLAIM_H
#define CLAIM_H

#include <stdbool.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

void begin_round(void);
/* `how` names one of the ways, of which many are faulty. */
bool claim(const char *how);

/* Defines claim, given a WAY for each function. */
#define WAY(name) {#name, name},
#define WAYS(list)                                                                                 \
    bool claim(const char *how) {                                                                  \
        static const struct {                                                                      \
            const char *name;                                                                      \
            bool (*claim)(void);                                                                   \
        } ways[] = {list};                                                                         \
        size_t i = 0;                                                                              \
        while (strcmp(ways[i].name, how) != 0)                                                     \
            i++;                                                                                   \
        return ways[i].claim();                                                                    \
    }

#ifdef __cplusplus
}
#endif

#endif
