#include "model/sampler.h"

#include "base/bounds.h"
#include "base/error.h"

#include <string.h>
#include <strings.h>

enum {
    NEAREST = KILN_ADDRESS_NONE + 1,
    LINEAR,
    NORMALIZED,
};

static const char *const known[] = {"clamp-to-edge", "clamp",   "repeat", "mirrored-repeat",
                                    "none",          "nearest", "linear", "normalized"};

static bool read_word(const char *word, size_t length, kiln_sampling *sampling, kiln_error *error)
{
    for (size_t i = 0; i < KILN_LENGTH(known); i++) {
        if (strlen(known[i]) != length || strncasecmp(word, known[i], length) != 0)
            continue;
        if (i == NORMALIZED)
            sampling->is_normalized = true;
        else if (i >= NEAREST)
            sampling->is_linear = i == LINEAR;
        else
            sampling->addressing = (kiln_addressing)i;
        return true;
    }
    kiln_error_set(error, KILN_REFUSED, "“%.*s” does not describe a sampler. Combine", (int)length,
                   word);
    for (size_t i = 0; i < KILN_LENGTH(known); i++)
        kiln_error_append(error, " %s%s", known[i], i + 1 < KILN_LENGTH(known) ? "," : ".");
    return false;
}

bool kiln_sampling_parse(const char *words, kiln_sampling *sampling, kiln_error *error)
{
    *sampling = (kiln_sampling){KILN_ADDRESS_CLAMP_TO_EDGE, false, false};
    for (; *(words += strspn(words, ", |")); words += strcspn(words, ", |"))
        if (!read_word(words, strcspn(words, ", |"), sampling, error))
            return false;
    const bool repeats = sampling->addressing == KILN_ADDRESS_REPEAT ||
                         sampling->addressing == KILN_ADDRESS_MIRRORED_REPEAT;
    return !repeats || sampling->is_normalized ||
           kiln_refuse(error, "A sampler that repeats must also be normalized.");
}

kiln_label kiln_sampling_format(kiln_sampling sampling)
{
    kiln_label words;
    kiln_print(words.text, sizeof words.text, "%s,%s%s", known[sampling.addressing],
               known[sampling.is_linear ? LINEAR : NEAREST],
               sampling.is_normalized ? ",normalized" : "");
    return words;
}
