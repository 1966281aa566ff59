/* What a spreadsheet writes in place of a value, in any of its languages. */
#pragma once

#include "workbench/data/span.h"

/* Whether the text starts with a cell such as #DIV/0!, #¡VALOR! or #N/D, and so with no comment. */
bool kiln_csv_starts_with_error(kiln_span text);

/* One of those, or LibreOffice's Err:502. */
bool kiln_csv_is_error(kiln_span cell);

/* A # and a word in capitals. Only its place tells an error from a comment such as #TODO. */
bool kiln_csv_is_shaped_like_error(kiln_span cell);

/* The ######## of a value that its column cannot show, or else a line ruled across the file. */
bool kiln_csv_is_hashes(kiln_span cell);
