/* Offering a header that a failed build lacks. Only a front end can look around the disk. */
#pragma once

#include <kiln/result.h>

/* Adds to the message of a result that has its snapshot. Nothing is used unasked. */
void kiln_result_offer_header(kiln_result *result);
