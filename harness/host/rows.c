/* Prints the corpus's tables as JSON, for the catalog. The host itself never reads an expected log.
 */
#include "host.h"

#include "../runner/sweeps/rules.h"

#include <jansson.h>
#include <stdlib.h>

/* A sweep tests the requirements that the models apply as they play its plan. */
static void add_plan(json_t *entry, const k_case *row) {
    struct rule_set *rules = allocate(1, sizeof *rules);
    struct strings list = {0};
    rule_set_of_plan(rules, row->expected);
    rule_set_list(rules, &list);
    char *spec = strings_join(&list, " ");
    json_t *more = json_pack("{ss ss ss sb}", "spec", spec, "plan", row->expected, "expected", "",
                             "race", host_lists(row->needs, "threads"));
    json_object_update_new(entry, host_must(more));
    free(spec);
    strings_free(&list);
    free(rules);
}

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
            if (table->sweeps)
                add_plan(host_must(entry), row);
            json_array_append_new(rows, host_must(entry));
        }
    }

    json_t *document = json_pack("{so so}", "capabilities", capabilities, "rows", rows);
    int status = json_dumpf(document, stdout, 0);
    json_decref(document);
    return status != 0;
}
