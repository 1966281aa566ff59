/* Asking the compiler where a struct's members lie. */
#pragma once

#include "device/type_probe.h"
#include "model/layout.h"

/* Of the type `name`, and of any members that `root` has. */
void kiln_members_ask(kiln_questions *questions, const char *name, const kiln_member *root);

/* Completes them from the answers, and moves past those. False when the struct has room for a
 * member that was not asked about. */
bool kiln_members_hear(const uint32_t **answers, kiln_member *root);
