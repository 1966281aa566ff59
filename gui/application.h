/* The program around the window: its style, shortcuts and command line. */
#pragma once

#include <adwaita.h>

#define KILN_APPLICATION_ID "org.kiln.Kiln"

AdwApplication *kiln_application_new(void);
