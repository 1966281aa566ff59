/* Tables of numbers as text. */
#include "tests/fuzz/arrays.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"

static const file_format formats[] = {
    {"a.csv", kiln_csv_decode, kiln_csv_encode},
    {"a.tsv", kiln_csv_decode, kiln_csv_encode},
    {"a.txt", kiln_csv_decode, kiln_csv_encode},
};

/* The first byte is the type: see type_from_byte(). */
const literal_input awkward_inputs[] = {
    INPUT("\11\357\273\277"),
    INPUT("\11-0\rnan\r-inf\r1e999"),
    INPUT("\11\"1,234.5\",\"\n#N/A,#DIV/0!"),
    INPUT("\4"
          "1, 234\n5, 678\n"),
    INPUT("\12;\u22121.234,5;1\u00A0000;\n;1;2;3"),
    INPUT("\6"
          "9007199254740993.0"),
    INPUT("\11,0,1\n0,1.5,2\n#####\n#\302"),
    INPUT("\11\"a\"\n\"1\" 234\n#NV\nErr:502"),
    INPUT("\11"
          "0 1 2\n1.5 2 3\n"),
    {0},
};

void check_input(const char *bytes, size_t size)
{
    if (size > 0)
        check_data_file(&formats[size % G_N_ELEMENTS(formats)], bytes + 1, size - 1,
                        type_from_byte(bytes[0]));
}

typedef struct {
    const char *separator;
    const char *quote;
    const char *line_end;
} dialect;

static void write_rows(GString *file, const dialect *style, kiln_type type, const kiln_data *data)
{
    const size_t width = data->columns * type.components;
    for (size_t i = 0; i < data->count; i++) {
        g_string_append(file, style->quote);
        const size_t start = file->len;
        append_value(file, type.scalar, data->values, i);
        if (*style->separator == ';')
            g_strdelimit(file->str + start, ".", ',');
        g_string_append(file, style->quote);
        g_string_append(file, (i + 1) % width ? style->separator : style->line_end);
    }
}

void check_generated_input(GString *input)
{
    g_string_append_c(input, (char)random_below(256));
    const kiln_type type = type_from_byte(input->str[0]);
    const size_t columns = 2 + random_below(3);
    const size_t count = (1 + random_below(4)) * columns * type.components;
    g_autofree void *values = random_values(type.scalar, count);
    const kiln_data data = {values, count, columns, .pages = NULL};
    const dialect style = {PICK(",", ", ", ";", "\t", " ", "|"), PICK("", "", "\""),
                           PICK("\n", "\r\n", "\r", "\n\n", " # note\n")};

    g_string_append(input, PICK("", "\uFEFF", "# 1,2\n"));
    const bool needs_header = strcmp(style.separator, ",") == 0; /* 1,234 may be one number */
    const size_t headings = needs_header || one_in(2) ? columns * type.components : 0;
    for (size_t i = 1; i <= headings; i++)
        g_string_append_printf(input, "x%zu%s", i, i < headings ? style.separator : style.line_end);
    write_rows(input, &style, type, &data);
    assert_file_holds(&formats[0], input->str + 1, input->len - 1, type, &data);
}
