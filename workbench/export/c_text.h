/* Writing C. What users typed stays text, in a comment, a string or a name. */
#pragma once

#include "model/type.h"

#include <glib.h>

/* Appends a line at `depth` levels of indentation. A long one is broken between words. */
void kiln_c_line(GString *code, size_t depth, const char *format, ...) KILN_PRINTF(3, 4);
/* The same for a comment, whose text may be anything. */
void kiln_c_comment(GString *code, size_t depth, const char *format, ...) KILN_PRINTF(3, 4);
/* The same for a kernel's signature, which is broken between parameters. */
void kiln_c_signature(GString *code, size_t depth, const char *signature);
/* The same for a paragraph, and an empty line after it, inside a comment that is open. */
void kiln_c_paragraph(GString *code, const char *text);

/* `text` as a part of printf()'s format. */
char *kiln_c_format_text(const char *text);
/* With its quotes. */
char *kiln_c_string(const char *text);
/* `text` with underscores for whatever an identifier cannot hold. */
char *kiln_c_identifier(const char *text);

/* A double, exactly: 2.0, 1e+30, NAN. */
kiln_label kiln_c_real(double number);
/* Element `index` of a dense array, exactly. A half is given as the float that it stands for. */
kiln_label kiln_c_literal(kiln_scalar scalar, const void *values, size_t index);
