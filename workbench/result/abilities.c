#include "workbench/result/abilities.h"

static const kiln_field fields[] = {
    {KILN_FIELD("has_halves", FLAG, kiln_abilities, has_halves)},
    KILN_LIST("subgroup_sizes", SIZES, kiln_abilities, subgroup_sizes, subgroup_size_count, NULL),
    KILN_LIST("extensions", TEXTS, kiln_abilities, extensions, extension_count, NULL),
    KILN_LIST("features", TEXTS, kiln_abilities, features, feature_count, NULL),
    {0},
};

GStrv kiln_abilities_details(const kiln_abilities *abilities)
{
    g_autoptr(GString) sizes = g_string_new(NULL);
    const size_t *listed = abilities->subgroup_sizes, count = abilities->subgroup_size_count;
    if (count > 2 && listed[count - 1] - listed[0] == count - 1)
        g_string_printf(sizes, "%zu to %zu", listed[0], listed[count - 1]);
    else
        for (size_t i = 0; i < count; i++)
            g_string_append_printf(sizes, "%s%zu", i ? ", " : "", listed[i]);
    if (sizes->len == 0)
        g_string_assign(sizes, kiln_abilities_have(abilities, KILN_SUBGROUPS) ? "set by each kernel"
                                                                              : "none");
    g_autoptr(GStrvBuilder) details = g_strv_builder_new();
    g_strv_builder_add_many(details, "Halves", abilities->has_halves ? "yes" : "no",
                            "Subgroup sizes", sizes->str, NULL);
    return g_strv_builder_end(details);
}

char *kiln_abilities_names(const kiln_abilities *abilities)
{
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < abilities->extension_count; i++)
        g_string_append_printf(names, "%s ", abilities->extensions[i]);
    for (size_t i = 0; i < abilities->feature_count; i++)
        g_string_append_printf(names, "%s ", abilities->features[i]);
    return g_strchomp(g_string_free(names, FALSE));
}

static JsonObject *device_object(JsonObject *list, size_t index)
{
    JsonNode *node =
        json_array_get_element(json_object_get_array_member(list, "devices"), (guint)index);
    return JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

void kiln_abilities_add_to_json(const kiln_device_list *list, JsonObject *object)
{
    for (size_t i = 0; i < list->device_count; i++)
        kiln_record_add_to_json(fields, kiln_device_list_abilities(list, &list->devices[i]),
                                device_object(object, i));
}

void kiln_abilities_attach_from_json(kiln_device_list *list, kiln_pool *pool, JsonObject *object)
{
    g_autofree kiln_abilities *abilities = g_new0(kiln_abilities, list->device_count);
    for (size_t i = 0; i < list->device_count; i++)
        kiln_record_from_json(fields, device_object(object, i), pool, &abilities[i]);
    kiln_device_list_attach(list, pool, abilities);
}
