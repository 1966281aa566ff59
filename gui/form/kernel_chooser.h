/* Which sample and variant to run; or, for a source of the user's own, which of its kernels. */
#pragma once

#include "gui/model/builder.h"

#include <adwaita.h>

#define KILN_TYPE_KERNEL_CHOOSER (kiln_kernel_chooser_get_type())
G_DECLARE_FINAL_TYPE(KilnKernelChooser, kiln_kernel_chooser, KILN, KERNEL_CHOOSER, AdwBin)

void kiln_kernel_chooser_attach(KilnKernelChooser *self, KilnDocument *document,
                                KilnBuilder *builder);
