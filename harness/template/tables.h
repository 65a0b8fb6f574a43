/* One table a capability. */
#ifndef TABLES_H
#define TABLES_H

#include <kcts/adapter_kotlinx.h>
#include <kcts/adapter_stdlib.h>

extern const kcts_core core_table;

#endif
