#include "workbench/data/raw.h"

#include "base/error.h"
#include "workbench/data/csv_number.h"
#include "workbench/file.h"

#include <glib.h>

enum {
    BYTES_LOOKED_AT = 4096
};

#define LOOKS_LIKE(what, remedy) "it looks like " what ", yet was read as raw bytes. " remedy

/* Each pattern is long enough that numbers will not match it by chance. */
static const char *caveat_for_signature(kiln_span start)
{
    static const struct {
        const char *pattern, *caveat;
    } formats[] = {
        {"\\x1F\\x8B\\x08[\\x00-\\x1F]", LOOKS_LIKE("a gzip file", "Unpack it first.")},
        {"PK\\x03\\x04|BZh[1-9]1AY|\\xFD7zXZ|\\x28\\xB5\\x2F\\xFD",
         LOOKS_LIKE("a compressed file", "Unpack it first.")},
        {"P[1-7Ff]\\s+(#.*\\s+)*(\\d+\\s+\\d+\\s|WIDTH)",
         LOOKS_LIKE("a PNM image (PBM, PGM or PPM) with its header", "Convert it to .png.")},
        {"\\x93NUMPY", LOOKS_LIKE("a NumPy file", "Name it .npy.")},
        {"\\x89PNG\\r\\n", LOOKS_LIKE("a PNG image", "Name it .png.")},
        {"\\x89HDF\\r\\n|RIFF[\\s\\S]{4}WAVE",
         LOOKS_LIKE("an HDF5 or WAV file with its header", "Convert it to .npy.")},
        {"\\xFF\\xFE([ -~\\t\\r\\n]\\x00){4}",
         LOOKS_LIKE("UTF-16 text", "Save it as UTF-8, and name it .txt or .csv.")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(GRegex) regex =
            g_regex_new(formats[i].pattern, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
        if (g_regex_match_full(regex, start.start, (gssize)kiln_span_length(start), 0, 0, NULL,
                               NULL))
            return formats[i].caveat;
    }
    return NULL;
}

static bool is_printable(kiln_span text)
{
    for (const char *at = text.start; at < text.end; at++)
        if (g_ascii_iscntrl(*at) && !g_ascii_isspace(*at))
            return false;
    return true;
}

/* A few floats can be printable by chance, as 0.7 is "333?". So it takes lines of numbers, or a
 * line break as the last byte, which in a wide number is the highest. */
static bool looks_like_text(kiln_span start, char last_byte, kiln_type type)
{
    if (!is_printable(start))
        return false;
    if (last_byte == '\n' && kiln_scalar_size(type.scalar) > 2)
        return true;
    size_t numbers = 0;
    for (kiln_csv_rows rows = {.rest = start}; numbers < 2 && kiln_csv_next_row(&rows);)
        if (kiln_csv_is_row_of_numbers(rows.row))
            numbers += kiln_csv_measure(rows.row, kiln_csv_separator(rows.row)).width;
    return numbers >= 2;
}

static const char *caveat_for(const char *path, const char *bytes, size_t size, kiln_type type)
{
    /* That is how to ask for any file's own bytes. */
    if (size == 0 || (kiln_type_size(type) == 1 && kiln_file_has_extension(path, ".bin")))
        return NULL;
    const kiln_span start = {bytes, bytes + MIN(size, BYTES_LOOKED_AT)};
    const char *caveat = caveat_for_signature(start);
    if (!caveat && looks_like_text(start, bytes[size - 1], type))
        return LOOKS_LIKE("text", "To read the numbers written in it, name it .txt or .csv.");
    return caveat;
}

bool kiln_raw_take(const char *path, char *bytes, size_t size, kiln_type type, kiln_data *data,
                   kiln_error *error)
{
    const char *caveat = caveat_for(path, bytes, size, type);
    const bool ok = kiln_data_take_raw(path, bytes, size, type, data, error);
    if (ok)
        data->caveat = caveat;
    else if (caveat)
        kiln_error_append(error, " Or: %s", caveat);
    return ok;
}
