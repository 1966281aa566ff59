#include "workbench/faults/code.h"

typedef struct {
    kiln_token token;
    size_t file;
    size_t partner;
    size_t parent;
} entry;

struct kiln_code {
    const kiln_source *source;
    GArray *entries;
    GArray *units;
};

static const entry nothing = {.token = {KILN_TOKEN_END, "", 0}};

static entry *entry_at(const kiln_code *code, size_t at)
{
    return &g_array_index(code->entries, entry, at < code->entries->len ? at : 0);
}

static void note_function(kiln_code *code, size_t opening, size_t closing)
{
    size_t name = opening;
    while (kiln_code_is(code, name - 1, ")") &&
           (name == opening || kiln_code_is(code, name, "__attribute__")))
        name = MAX(kiln_code_partner(code, name - 1), 2) - 1;
    if (name != opening && kiln_code_is_name(code, name))
        g_array_append_vals(code->units, &(kiln_code_unit){name, {opening + 1, closing}, false}, 1);
}

/* Gives the innermost bracket that is open after it. */
static size_t append(kiln_code *code, kiln_token token, size_t file, size_t open)
{
    const size_t at = code->entries->len;
    g_array_append_vals(code->entries, &(entry){token, file, at, open}, 1);
    if (kiln_code_is(code, at, "( [ {"))
        return at;
    if (!open || !kiln_code_is(code, at, ") ] }"))
        return open;
    entry_at(code, open)->partner = at;
    entry_at(code, at)->partner = open;
    return entry_at(code, at)->parent = entry_at(code, open)->parent;
}

static void read_functions(kiln_code *code, size_t file)
{
    kiln_lexer lexer = {.at = code->source->files[file].text};
    size_t open = 0;
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;) {
        if (lexer.in_directive || token.kind == KILN_TOKEN_DIRECTIVE_END)
            continue;
        const size_t opening = open;
        open = append(code, token, file, open);
        if (opening && !open && kiln_token_is_symbol(token, '}'))
            note_function(code, opening, code->entries->len - 1);
    }
    g_array_append_val(code->entries, nothing);
}

static void read_macros(kiln_code *code, size_t file)
{
    kiln_lexer lexer = {.at = code->source->files[file].text};
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;) {
        if (token.kind != KILN_TOKEN_DIRECTIVE || !kiln_token_is(token, "define"))
            continue;
        const size_t name = code->entries->len;
        for (size_t open = 0; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_DIRECTIVE_END;)
            open = append(code, token, file, open);
        g_array_append_vals(code->units,
                            &(kiln_code_unit){name, {name + 1, code->entries->len}, true}, 1);
        g_array_append_val(code->entries, nothing);
    }
}

kiln_code *kiln_code_new(const kiln_source *source)
{
    kiln_code *code = g_new(kiln_code, 1);
    *code = (kiln_code){source, g_array_new(FALSE, FALSE, sizeof(entry)),
                        g_array_new(FALSE, FALSE, sizeof(kiln_code_unit))};
    g_array_append_val(code->entries, nothing);
    for (size_t i = 0; i < source->file_count; i++) {
        read_functions(code, i);
        read_macros(code, i);
    }
    return code;
}

void kiln_code_free(kiln_code *code)
{
    g_array_unref(code->entries);
    g_array_unref(code->units);
    g_free(code);
}

size_t kiln_code_count(const kiln_code *code)
{
    return code->entries->len;
}

kiln_token kiln_code_token(const kiln_code *code, size_t at)
{
    return entry_at(code, at)->token;
}

bool kiln_code_is(const kiln_code *code, size_t at, const char *words)
{
    return kiln_token_is_among(kiln_code_token(code, at), words);
}

bool kiln_code_is_name(const kiln_code *code, size_t at)
{
    return kiln_code_token(code, at).kind == KILN_TOKEN_NAME &&
           !kiln_code_is(code, at, "return else do if while for");
}

bool kiln_code_same(const kiln_code *code, size_t a, size_t b)
{
    return kiln_token_compare(kiln_code_token(code, a), kiln_code_token(code, b)) == 0;
}

size_t kiln_code_find(const kiln_code *code, const char *text, size_t line, size_t column)
{
    text = kiln_line_start(text, line);
    text += strnlen(text, MAX(column, 1) - 1);
    for (size_t at = 1; at < code->entries->len; at++)
        if (entry_at(code, at)->token.text == text)
            return at;
    return 0;
}

kiln_diagnostic kiln_code_place(const kiln_code *code, size_t at)
{
    const entry *found = entry_at(code, at);
    const kiln_source_file *file = &code->source->files[found->file];
    kiln_diagnostic place = {file->path, 1, 1, KILN_SEVERITY_ERROR, ""};
    for (const char *c = file->text; found->token.length && c < found->token.text; c++) {
        place.line += *c == '\n';
        place.column = *c == '\n' ? 1 : place.column + 1;
    }
    return place;
}

size_t kiln_code_partner(const kiln_code *code, size_t at)
{
    return entry_at(code, at)->token.length ? entry_at(code, at)->partner : at;
}

size_t kiln_code_parent(const kiln_code *code, size_t at)
{
    return entry_at(code, at)->parent;
}

const kiln_code_unit *kiln_code_unit_at(const kiln_code *code, size_t at)
{
    for (guint i = 0; i < code->units->len; i++) {
        const kiln_code_unit *unit = &g_array_index(code->units, kiln_code_unit, i);
        if (unit->body.start <= at && at < unit->body.end)
            return unit;
    }
    return NULL;
}

const kiln_code_unit *kiln_code_unit_named(const kiln_code *code, kiln_token name)
{
    for (guint i = 0; name.length && i < code->units->len; i++) {
        const kiln_code_unit *unit = &g_array_index(code->units, kiln_code_unit, i);
        if (kiln_token_compare(kiln_code_token(code, unit->name), name) == 0)
            return unit;
    }
    return NULL;
}

kiln_token_span kiln_code_expression(const kiln_code *code, size_t start)
{
    size_t end = start;
    while (kiln_code_token(code, end).length && !kiln_code_is(code, end, ", ; ) ] }"))
        end = kiln_code_partner(code, end) + 1;
    return (kiln_token_span){start, end};
}

kiln_token_span kiln_code_argument(const kiln_code *code, size_t name, size_t index)
{
    kiln_token_span argument = {0, name + 1};
    for (size_t i = 0; i <= index; i++) {
        if (!kiln_code_is(code, argument.end, i ? "," : "("))
            return (kiln_token_span){0, 0};
        argument = kiln_code_expression(code, argument.end + 1);
    }
    return argument;
}
