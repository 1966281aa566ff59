/* NumPy's .npy files. */
#include "tests/fuzz/arrays.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"

static const file_format npy = {"a.npy", kiln_npy_decode, kiln_npy_encode};

/* The first byte is the type: see element_type(). */
const literal_input awkward_inputs[] = {
    INPUT("\0\223NUMPY\2\0\377\377\377\377"),
    INPUT("\1\223NUMPY\1\0\057\0{'descr':'|b1','fortran_order':True,'shape':()}\2"),
    INPUT("\12\223NUMPY\1\0\060\0{'descr':'>f16','fortran_order':True,'shape':()}0123456789abcdef"),
    INPUT("\24\223NUMPY\1\0\061\0{'descr':'<c8','fortran_order':True,'shape':(1L)}01234567"),
    INPUT("\363\223NUMPY\1\0\067\0{'descr':[('a','<i4')],'fortran_order':True,'shape':()}0123"),
    INPUT("\1\223NUMPY\1\0\104\0{'descr':'|u1','fortran_order':True,'shape':(4294967296,4294967296)"
          "}"),
    {0},
};

enum {
    FIRST_STRUCT = 240
};

static kiln_type element_type(char byte)
{
    const size_t code = (unsigned char)byte;
    return code < FIRST_STRUCT ? type_from_byte(byte)
                               : (kiln_type){KILN_UCHAR, code - FIRST_STRUCT + 1, .opaque = true};
}

void check_input(const char *bytes, size_t size)
{
    if (size == 0)
        return;
    g_autofree char *aligned = memcpy(g_malloc(MAX(size - 1, 1)), bytes + 1, size - 1);
    check_data_file(&npy, size % 4 ? aligned : bytes + 1, size - 1, element_type(bytes[0]));
}

typedef struct {
    kiln_type type;
    size_t rows, columns;
    bool big_endian;
    bool fortran_order;
} layout;

static void write_header(GString *file, const layout *self)
{
    static const char *const dtypes[] = {"i1", "u1", "i2", "u2", "i4", "u4",
                                         "i8", "u8", "f2", "f4", "f8"};
    g_autoptr(GString) header = g_string_new(NULL);
    g_string_printf(header, "{'descr': '%c%s', 'fortran_order': %s, 'shape': (%zu, %zu",
                    self->big_endian ? '>' : '<', dtypes[self->type.scalar],
                    self->fortran_order ? "True" : "False", self->rows, self->columns);
    if (self->type.components > 1)
        g_string_append_printf(header, ", %zu", self->type.components);
    g_string_append_printf(header, "), }%*s\n", (int)random_below(16), "");
    const char version = (char)(1 + random_below(3));
    const char numbers[] = {version, 0, (char)header->len, 0, 0, 0};
    g_string_append(file, "\223NUMPY");
    g_string_append_len(file, numbers, version == 1 ? 4 : 6);
    g_string_append(file, header->str);
}

static void write_items(GString *file, const layout *self, const kiln_data *data)
{
    const size_t size = kiln_scalar_size(self->type.scalar);
    const bool swapped = self->big_endian != (G_BYTE_ORDER == G_BIG_ENDIAN);
    for (size_t i = 0; i < data->count; i++) {
        const size_t element = i % self->rows * self->columns + i / self->rows % self->columns;
        const size_t component = i / self->rows / self->columns;
        const size_t index = self->fortran_order ? element * self->type.components + component : i;
        const char *item = (const char *)data->values + index * size;
        for (size_t k = 0; k < size; k++)
            g_string_append_c(file, item[swapped ? size - 1 - k : k]);
    }
}

void check_generated_input(GString *input)
{
    g_string_append_c(input, (char)random_below(FIRST_STRUCT));
    const layout self = {element_type(input->str[0]), 1 + random_below(4), 1 + random_below(4),
                         one_in(2), one_in(2)};
    const size_t count = self.rows * self.columns * self.type.components;
    g_autofree void *values = random_values(self.type.scalar, count);
    const kiln_data data = {values, count, self.columns, .pages = NULL};
    write_header(input, &self);
    write_items(input, &self, &data);
    assert_file_holds(&npy, input->str + 1, input->len - 1, self.type, &data);
}
