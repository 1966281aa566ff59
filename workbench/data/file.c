#include "workbench/data/file.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "workbench/data/codec.h"
#include "workbench/data/raw.h"
#include "workbench/file.h"

typedef struct {
    const char *extension;
    kiln_decode_fn *decode;
    kiln_encode_fn *encode;
    kiln_describe_fn *describe; /* NULL for text */
} codec;

/* NULL for raw bytes. */
static const codec *codec_for(const char *path)
{
    static const codec codecs[] = {
        {".npy", kiln_npy_decode, kiln_npy_encode, kiln_npy_describe},
        {".csv", kiln_csv_decode, kiln_csv_encode, NULL},
        {".tsv", kiln_csv_decode, kiln_csv_encode, NULL},
        {".txt", kiln_csv_decode, kiln_csv_encode, NULL},
        {".png", kiln_png_decode, kiln_png_encode, kiln_png_describe},
    };
    for (size_t i = 0; i < KILN_LENGTH(codecs); i++)
        if (kiln_file_has_extension(path, codecs[i].extension))
            return &codecs[i];
    return NULL;
}

/* Read as raw bytes, these would give believable nonsense. Written so, they would open nowhere, or
 * replace the user's kernel. */
bool kiln_data_file_check_name(const char *path, kiln_error *error)
{
    static const char *const foreign[] = {".cl",   ".h",   ".c",    ".kiln", ".jpg",  ".jpeg",
                                          ".gif",  ".bmp", ".tif",  ".tiff", ".webp", ".xls",
                                          ".xlsx", ".ods", ".json", ".mat",  ".npz"};
    for (size_t i = 0; i < KILN_LENGTH(foreign); i++)
        if (kiln_file_has_extension(path, foreign[i]))
            return kiln_refuse(error,
                               "%s: Kiln keeps no arrays in %s files. Use .npy, .csv, .txt or "
                               ".png, or .bin for raw bytes.",
                               path, foreign[i]);
    return true;
}

bool kiln_data_file_load(const kiln_files *files, const char *path, kiln_type type, kiln_data *data,
                         kiln_error *error)
{
    const codec *format = codec_for(path);
    size_t size = 0;
    void *bytes = kiln_data_file_check_name(path, error)
                      ? files->read(files, path, KILN_MAX_DATA_FILE_BYTES, &size, error)
                      : NULL;
    if (!format)
        return bytes && kiln_raw_take(path, bytes, size, type, data, error);
    const bool ok = bytes && format->decode(path, bytes, size, type, data, error);
    if (ok && !data->pages)
        data->pages = bytes;
    else
        kiln_pages_free(bytes);
    return ok;
}

bool kiln_data_file_describe(const char *path, const void *head, size_t size, kiln_data_form *form)
{
    const codec *format = codec_for(path);
    return format && format->describe && format->describe(head, size, form);
}

static GBytes *encode_padded(const char *name, kiln_type type, const kiln_data *data,
                             kiln_error *error)
{
    const size_t count = data->count / type.components;
    void *padded = kiln_codec_pages(name, count, kiln_type_size(type), error);
    if (!padded)
        return NULL;
    kiln_type_pad(type, data->values, count, padded);
    return kiln_codec_bytes(padded, count * kiln_type_size(type));
}

GBytes *kiln_data_file_encode(const char *path, kiln_type type, const kiln_data *data,
                              kiln_error *error)
{
    const codec *format = codec_for(path);
    if (!format && !kiln_type_is_padded(type))
        return kiln_codec_bytes(data->pages, data->count * kiln_scalar_size(type.scalar));
    GBytes *bytes = (format ? format->encode : encode_padded)(path, type, data, error);
    kiln_pages_free(data->pages);
    return bytes;
}

bool kiln_data_file_is_one(const char *path)
{
    const codec *format = codec_for(path);
    if (!format)
        return kiln_file_has_extension(path, ".bin") || kiln_file_has_extension(path, ".raw");
    if (format->decode != kiln_csv_decode || !g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    kiln_data data = {0};
    const bool is_table = kiln_data_file_load(
        &kiln_disk_files, path, (kiln_type){KILN_DOUBLE, .components = 1}, &data, NULL);
    kiln_pages_free(data.pages);
    return is_table;
}
