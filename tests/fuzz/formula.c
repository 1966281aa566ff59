/* Formulas, and the numbers and sizes that they are made of. */
#include "base/formula.h"
#include "base/bounds.h"
#include "base/size.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"

enum {
    N = 1000,
    ARRAY_COUNT = 100,
    COLUMNS = 7,
    COMPONENTS = 2,
};

const literal_input awkward_inputs[] = {
    INPUT(""),
    INPUT("1_000_"),
    INPUT("0x1p-1074k"),
    INPUT("1e999Gi % -0"),
    INPUT("a[nan] + a[-0.5]"),
    INPUT("-4611686018427387904 % -1"),
    INPUT("1,000,000"),
    INPUT("min(1,2), (3, 4]"),
    {0},
};

static kiln_lookup find_number(void *user_data, const char *name, double *value, kiln_error *error)
{
    (void)user_data;
    (void)error;
    *value = N;
    return strcmp(name, "n") == 0 ? KILN_NAME_FOUND : KILN_NAME_UNKNOWN;
}

/* Element k is k / 2. */
static void gather(const void *array, const double *indices, size_t count, double *values)
{
    (void)array;
    for (size_t k = 0; k < count; k++) {
        g_assert_true(indices[k] >= 0 && indices[k] < ARRAY_COUNT);
        g_assert_cmpfloat(indices[k], ==, floor(indices[k]));
        values[k] = indices[k] / 2;
    }
}

static bool find_array(void *user_data, const char *name, kiln_formula_array *array)
{
    (void)user_data;
    *array = (kiln_formula_array){"a", ARRAY_COUNT, .gather = gather};
    return strcmp(name, "a") == 0;
}

static const kiln_scope scope = {find_number, find_array, NULL, true, COLUMNS, COMPONENTS};

/* A block gives what its indices give one by one. */
static void check_evaluation(const kiln_formula *formula)
{
    static const double indices[] = {0, 1, 15, ARRAY_COUNT - 1};
    double block[G_N_ELEMENTS(indices)];
    const bool whole = kiln_formula_evaluate(formula, indices, G_N_ELEMENTS(indices), block, NULL);
    bool each = true;
    for (size_t k = 0; k < G_N_ELEMENTS(indices); k++) {
        kiln_error error = {0};
        double value = 0;
        if (!kiln_formula_evaluate(formula, &indices[k], 1, &value, &error)) {
            assert_explained(&error, "", 0);
            each = false;
        } else if (whole) {
            assert_same_number(block[k], value);
        }
        g_assert_false(kiln_formula_magnitude(formula, (size_t)indices[k]) < 0);
    }
    g_assert_cmpint(whole, ==, each);
}

static void check_size(const char *text)
{
    kiln_error error = {0};
    size_t size = 0;
    if (!kiln_size_parse(text, "The size", 1, KILN_MAX_SIZE, &size, &error)) {
        assert_explained(&error, text, strlen(text));
        return;
    }
    size_t again = 0;
    assert_ok(kiln_size_parse(kiln_format_count(size).text, "", 1, KILN_MAX_SIZE, &again, &error));
    g_assert_cmpuint(again, ==, size);
}

void check_input(const char *bytes, size_t size)
{
    g_autofree char *text = text_of(bytes, size);
    g_auto(kiln_pool) pool = {0};
    kiln_error error = {0};
    const kiln_formula *formula = kiln_formula_parse(&pool, text, &scope, &error);
    if (formula) {
        g_assert_cmpuint(kiln_formula_length(text), ==, strlen(text));
        check_evaluation(formula);
    } else {
        assert_explained(&error, bytes, size);
    }

    double numbers[3];
    error = (kiln_error){0};
    const size_t count = kiln_formula_numbers(text, &scope, numbers, G_N_ELEMENTS(numbers), &error);
    g_assert_cmpuint(count, <=, formula ? 1 : G_N_ELEMENTS(numbers));
    if (count == 0)
        assert_explained(&error, bytes, size);
    check_size(text);
}

/* Each write_*() appends a part of a formula, and returns its value at `index`. */
typedef struct {
    GString *text;
    size_t index;
    size_t calls_left;
    bool unspecified; /* C leaves open which of 0 and -0 is the smaller */
} writer;

static double write_sum(writer *self);

static void put(const writer *self, const char *text)
{
    g_string_append_printf(self->text, one_in(4) ? " %s" : "%s", text);
}

static double write_leaf(const writer *self)
{
    const size_t element = self->index / COMPONENTS;
    const size_t row = element / COLUMNS;
    const struct {
        const char *text;
        double value;
    } leaves[] = {
        {"i", (double)self->index},
        {"row", (double)row},
        {"col", (double)(element % COLUMNS)},
        {"n", N},
        {"pi", G_PI},
        {"0", 0},
        {"2", 2},
        {"7u", 7},
        {".25", 0.25},
        {"0.1f", 0.1},
        {"1e-3", 1e-3},
        {"0xff", 255},
        {"1_000", 1000},
        {"1.1M", 1100000},
        {"4Ki", 4096},
    };
    const size_t choice = random_below(G_N_ELEMENTS(leaves));
    put(self, leaves[choice].text);
    return leaves[choice].value;
}

static double write_enclosed(writer *self, const char *before, const char *after)
{
    put(self, before);
    const double value = write_sum(self);
    put(self, after);
    return value;
}

static double write_unary_call(writer *self)
{
    static const struct {
        const char *opening;
        double (*function)(double);
    } calls[] = {{"floor(", floor}, {"CEIL(", ceil}, {"abs (", fabs}, {"sqrt(", sqrt},
                 {"exp(", exp},     {"log(", log},   {"sin(", sin},   {"cos(", cos}};
    const size_t choice = random_below(G_N_ELEMENTS(calls));
    return calls[choice].function(write_enclosed(self, calls[choice].opening, ")"));
}

static double write_extreme(writer *self)
{
    const bool least = one_in(2);
    const double a = write_enclosed(self, least ? "min(" : "max(", ",");
    const double b = write_enclosed(self, "", ")");
    self->unspecified |= a == 0 && b == 0;
    return least ? fmin(a, b) : fmax(a, b);
}

static double write_operand(writer *self)
{
    if (self->calls_left == 0 || one_in(2))
        return write_leaf(self);
    self->calls_left--;
    switch (random_below(6)) {
    case 0: return write_unary_call(self);
    case 1: return write_extreme(self);
    case 2: return pow(write_enclosed(self, "pow(", ", 3)"), 3);
    case 3: return floor(fmin(fabs(write_enclosed(self, "a[min(abs(", "), 99)]")), 99)) / 2;
    case 4: put(self, "-"); return -write_operand(self);
    default: return write_enclosed(self, "(", ")");
    }
}

/* Whole numbers divide as C's integers do, and those have no -0. */
static double remainder_in_c(double a, double b)
{
    const bool whole = a == trunc(a) && b == trunc(b) && fmax(fabs(a), fabs(b)) < 0x1p62;
    return whole ? fmod(a, b) + 0.0 : fmod(a, b);
}

static double write_product(writer *self)
{
    double value = write_operand(self);
    while (one_in(3)) {
        const char *symbol = PICK("*", "/", "%");
        put(self, symbol);
        const double next = write_operand(self);
        value = *symbol == '*'   ? value * next
                : *symbol == '/' ? value / next
                                 : remainder_in_c(value, next);
    }
    return value;
}

static double write_sum(writer *self)
{
    double value = write_product(self);
    while (one_in(3)) {
        const bool adds = one_in(2);
        put(self, adds ? "+" : "-");
        const double next = write_product(self);
        value = adds ? value + next : value - next;
    }
    return value;
}

void check_generated_input(GString *input)
{
    writer self = {input, random_below(N), 12, false};
    const double wanted = write_sum(&self);
    g_auto(kiln_pool) pool = {0};
    kiln_error error;
    const kiln_formula *formula = kiln_formula_parse(&pool, input->str, &scope, &error);
    double found = 0;
    assert_ok(formula &&
              kiln_formula_evaluate(formula, &(double){(double)self.index}, 1, &found, &error));
    if (!self.unspecified)
        assert_same_number(found, wanted);
}
