/* Profiles and traces in JSON: for users, and with more in it between a worker and its front end.
 */
#pragma once

#include "workbench/inside/costs.h"
#include "workbench/inside/trace.h"
#include "workbench/json/record.h"

/* These add "profile" or "trace", if the result has one. */
void kiln_inside_add_to_json(const kiln_result *result, JsonObject *object);
void kiln_inside_add_to_wire(const kiln_result *result, JsonObject *object);
void kiln_inside_from_wire(JsonObject *object, kiln_result *result);

extern const kiln_field kiln_trace_request_fields[];
