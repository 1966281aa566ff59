/* A device's abilities, in words and as JSON. */
#pragma once

#include "model/abilities.h"
#include "workbench/json/record.h"

/* A label and a value after it, over and over: halves and subgroups. */
GStrv kiln_abilities_details(const kiln_abilities *abilities);
/* The extensions and then the features, with spaces between them. */
char *kiln_abilities_names(const kiln_abilities *abilities);

/* These work on the "devices" of the list's JSON object. */
void kiln_abilities_add_to_json(const kiln_device_list *list, JsonObject *object);
void kiln_abilities_attach_from_json(kiln_device_list *list, kiln_pool *pool, JsonObject *object);
