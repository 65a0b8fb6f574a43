/* Two threads call claim once each, and exactly one must get true. */
#ifndef CLAIM_H
#define CLAIM_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

void begin_round(void);
/* `how` names one of the ways, of which many are faulty. */
bool claim(const char *how);

#ifdef __cplusplus
}
#endif

#endif
