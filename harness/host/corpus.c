/* The tables that the linked case files have registered. */
#include "host.h"

#include <string.h>

static const k_table *tables;

void k__register(k_table *table) {
    table->next = tables;
    tables = table;
}

const k_table *host_tables(void) {
    return tables;
}

bool host_lists(const char *list, const char *word) {
    while (*list) {
        size_t length = strcspn(list, " ");
        if (length == strlen(word) && memcmp(list, word, length) == 0)
            return true;
        list += length;
        list += strspn(list, " ");
    }
    return false;
}
