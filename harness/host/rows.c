/* Prints the corpus's tables as JSON, for the catalog. The host itself never reads an expected log.
 */
#include "host.h"

#include <jansson.h>

int main(void) {
    json_t *capabilities = json_array();
    for (size_t i = 0; i < K__CAPABILITY_COUNT; i++)
        json_array_append_new(capabilities, json_string(host_capability_names[i]));

    json_t *rows = json_array();
    for (const k_table *table = host_tables(); table; table = table->next) {
        for (const k_case *row = table->cases; row < table->cases + table->count; row++) {
            json_t *entry = json_pack("{ss ss ss ss ss sb}", "id", row->id, "spec", row->spec,
                                      "expected", row->expected, "needs", row->needs, "file",
                                      table->file, "race", table->races);
            json_array_append_new(rows, host_must(entry));
        }
    }

    json_t *document = json_pack("{so so}", "capabilities", capabilities, "rows", rows);
    int status = json_dumpf(document, stdout, 0);
    json_decref(document);
    return status != 0;
}
