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
} codec;

/* NULL for raw bytes. */
static const codec *codec_for(const char *path)
{
    static const codec codecs[] = {
        {".npy", kiln_npy_decode, kiln_npy_encode}, {".csv", kiln_csv_decode, kiln_csv_encode},
        {".tsv", kiln_csv_decode, kiln_csv_encode}, {".txt", kiln_csv_decode, kiln_csv_encode},
        {".png", kiln_png_decode, kiln_png_encode},
    };
    for (size_t i = 0; i < KILN_LENGTH(codecs); i++)
        if (kiln_file_has_extension(path, codecs[i].extension))
            return &codecs[i];
    return NULL;
}

/* Read as raw bytes, these would give believable nonsense. Written so, they would open nowhere, or
 * replace the user's kernel. */
static bool check_extension(const char *path, kiln_error *error)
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
    void *bytes = check_extension(path, error)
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

static GBytes *encode_raw(const char *name, kiln_type type, const kiln_data *data,
                          kiln_error *error)
{
    const size_t count = data->count / type.components;
    if (!kiln_type_is_padded(type))
        return g_bytes_new_static(data->values, count * kiln_type_size(type));
    void *padded = kiln_codec_pages(name, count, kiln_type_size(type), error);
    if (!padded)
        return NULL;
    kiln_type_pad(type, data->values, count, padded);
    return kiln_codec_bytes(padded, count * kiln_type_size(type));
}

bool kiln_data_file_save(const char *path, kiln_type type, const kiln_data *data, kiln_error *error)
{
    if (!check_extension(path, error))
        return false;
    const codec *format = codec_for(path);
    g_autoptr(GBytes) bytes = (format ? format->encode : encode_raw)(path, type, data, error);
    return bytes &&
           kiln_file_replace(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
