/* Numbers as spreadsheets spell them: 1234.5, 1,234.5, 1.234,5 or 1 234,5. */
#pragma once

#include "model/type.h"
#include "workbench/data/csv_rows.h"

#include <kiln/result.h>

/* `mark` is the decimal mark, '.' or ','; the other one may group thousands. A number beyond any
 * double's range is read as KILN_VALUE_NONE. */
bool kiln_csv_number(kiln_span cell, char mark, kiln_value *value);

/* With either mark. */
bool kiln_csv_is_number(kiln_span cell);

/* The one mark with which the cell is a number; 0 when both or neither will do. */
char kiln_csv_decimal_mark(kiln_span cell);

/* The first filled cell that is no number; an empty span when there is none. */
kiln_span kiln_csv_first_word(kiln_span row, char separator);
bool kiln_csv_is_row_of_numbers(kiln_span row);

/* Whether a row's cells could as well be one number of this type, such as 1,5 or 1 234. */
bool kiln_csv_could_be_one_number(kiln_span row, char separator, kiln_type type);

/* NA, #DIV/0! and the like. */
bool kiln_csv_stands_for_missing(kiln_span cell);

/* A number, or a slip in typing one. */
bool kiln_csv_resembles_number(kiln_span cell);
