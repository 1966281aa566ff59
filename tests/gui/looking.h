/* Using the Inside page. */
#pragma once

#include "gui/editor/margin.h"
#include "tests/gui/driver.h"
#include "workbench/check/looking.h"

/* If so, the test is marked as skipped. */
bool lacks_recorder(void);

/* From files in the scratch folder. It waits for the build. */
void open_experiment(const char *source, const char *keys);
void wait_for_inside(void);

/* Fails unless the labels or the plot there say `text`. */
void expect_shown(const char *path, const char *text);
void activate_row(const char *list, int index);

/* "" where the editor's margin has none. */
const char *note_on(size_t line);
size_t marked_line(void);
