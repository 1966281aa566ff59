#include "workbench/data/csv_error.h"

#include <glib.h>

/* Any byte beyond ASCII passes, since spreadsheets also save in their country's own encoding. */
static bool is_capital(char c)
{
    return g_ascii_isupper(c) || (guchar)c >= 0x80;
}

/* The # that starts the text, and the capitals that follow it. */
static kiln_span leading_word(kiln_span text)
{
    kiln_span word = {text.start, text.start + kiln_span_prefix(text, "#")};
    if (word.end > word.start && word.end < text.end && is_capital(*word.end))
        while (word.end < text.end && (is_capital(*word.end) || strchr("/0_.", *word.end)))
            word.end++;
    return word;
}

/* Each language's #N/A, which alone has no ! or ?: mostly two initials, of 1 or 2 bytes each. */
static bool means_not_available(kiln_span word)
{
    static const char *const spelt_out[] = {
        "#NV", "#YOK", "#HIÁNYZIK", "#NEDOSTUPNÝ", "#GETTING_DATA", "#NENÍ_K_DISPOZICI", NULL};
    const size_t length = kiln_span_length(word);
    const bool has_initials =
        (length == 4 && word.start[2] == '/') ||
        (length == 6 && word.start[3] == '/' && (guchar)word.start[1] >= 0x80);
    return has_initials || kiln_span_is_among(word, spelt_out);
}

static bool words_follow(kiln_span text)
{
    while (text.start < text.end && *text.start == ' ')
        text.start++;
    return text.start < text.end && (is_capital(*text.start) || g_ascii_islower(*text.start));
}

bool kiln_csv_starts_with_error(kiln_span text)
{
    const kiln_span word = leading_word(text);
    if (kiln_span_length(word) < 2)
        return false;
    const bool exclaims = word.end < text.end && strchr("!?", *word.end);
    return kiln_span_prefix(text, "#N/A") ||
           ((exclaims || means_not_available(word)) &&
            !words_follow((kiln_span){word.end + exclaims, text.end}));
}

/* The word is translated, as in Fehler:502, and the codes run from 501 to the 540s. */
static bool is_numbered_error(kiln_span cell)
{
    if (kiln_span_length(cell) < strlen("Err:502"))
        return false;
    const kiln_span word = {cell.start, cell.end - strlen(":502")};
    const char *code = word.end;
    return kiln_span_count(word, "0123456789") == 0 && code[0] == ':' && code[1] == '5' &&
           strchr("01234", code[2]) && g_ascii_isdigit(code[3]);
}

bool kiln_csv_is_error(kiln_span cell)
{
    return kiln_csv_starts_with_error(cell) || is_numbered_error(cell) ||
           (kiln_span_prefix(cell, "#") && strchr("!?", cell.end[-1]));
}

bool kiln_csv_is_shaped_like_error(kiln_span cell)
{
    return kiln_span_length(cell) > 2 && leading_word(cell).end == cell.end;
}

bool kiln_csv_is_hashes(kiln_span cell)
{
    return kiln_span_length(cell) > 2 && kiln_span_is_made_of(cell, "#");
}
