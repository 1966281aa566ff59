/* An image as a picture shows it: red, green and blue, however its format orders or packs them. */
#pragma once

#include "workbench/digest/reduce.h"

/* `source` is from kiln_digest_source_of(), and stays as it is for any other array. */
void kiln_digest_source_in_colour(kiln_digest_source *source, const char *array);
