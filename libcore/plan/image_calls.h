/* Which of read_imagef(), write_imageui() and their kin the kernels call on an image. */
#pragma once

#include "plan/draft.h"

/* What they most likely read or write. */
kiln_texels kiln_image_texels(const kiln_draft *draft, const kiln_array *array);
bool kiln_image_takes_halves(const kiln_draft *draft, const kiln_array *array);
/* Refuses a format for which a kernel's calls are undefined. */
bool kiln_image_check_calls(const kiln_draft *draft, const kiln_array *array, kiln_error *error);
