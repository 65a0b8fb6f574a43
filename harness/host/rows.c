/* Prints the corpus's tables as JSON, for the catalog. The host itself never reads an expected log.
 */
#include "host.h"

#include "../bridge/table.h"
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

static json_t *entries_of_drivers(void) {
#define KIND_NAME(kind, ...) [kind] = #kind,
    static const char *const kinds[] = {HOST_HANDLE_KINDS(KIND_NAME) HOST_LAMBDA_KINDS(KIND_NAME)
                                            HOST_PLAIN_KINDS(KIND_NAME)};
    json_t *entries = json_array();
    for (int entry = 0; entry < BRIDGE_ENTRY_COUNT; entry++) {
        const host_signature *signature = bridge_signature(entry);
        if (!bridge_crosses(entry))
            continue;
        json_t *parameters = json_array();
        for (const host_kind *kind = signature->parameters; *kind; kind++)
            json_array_append_new(parameters, json_string(kinds[*kind]));
        json_array_append_new(entries,
                              json_pack("{ss ss so}", "name", signature->name, "result",
                                        kinds[signature->result], "parameters", parameters));
    }
    return entries;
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

    json_t *document = json_pack("{so so so}", "capabilities", capabilities, "entries",
                                 entries_of_drivers(), "rows", rows);
    int status = json_dumpf(document, stdout, 0);
    json_decref(document);
    return status != 0;
}
