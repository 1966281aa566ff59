#include "workbench/python/caller.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "model/callee.h"
#include "workbench/data/codec.h"

typedef struct {
    kiln_python *python;
    kiln_call *call;
    char *name;     /* of the value that comes next */
    bool has_ended; /* in step, so that the interpreter can be used again */
} dialogue;

static void send_text(const dialogue *self, const char *kind, const char *text)
{
    kiln_interpreter_send(self->python->interpreter, kind, text, strlen(text));
}

static bool open_call(const dialogue *self, kiln_error *error)
{
    const kiln_draft *draft = self->call->draft;
    const char *setting = kiln_plan_setting(draft->plan, self->call->key, NULL);
    g_autofree char *path = g_strndup(setting, kiln_callee_parse(setting).path_length);
    size_t size = 0;
    void *source = draft->files->read(draft->files, path, KILN_MAX_SOURCE_BYTES, &size, error);
    kiln_python *python = self->python;
    const bool ok =
        source && (python->interpreter || (python->interpreter = kiln_interpreter_start(error)));
    if (ok) {
        send_text(self, "ROLE", kiln_key_describe(self->call->key)->word);
        send_text(self, "PATH", path);
        send_text(self, "FUNCTION", self->call->function);
        kiln_interpreter_send(python->interpreter, "SOURCE", source, size);
    }
    kiln_pages_free(source);
    return ok;
}

static bool send_operand(const dialogue *self, const char *name, kiln_error *error)
{
    kiln_interpreter *interpreter = self->python->interpreter;
    const kiln_python_message *extra = g_hash_table_lookup(self->python->extras, name);
    kiln_operand operand;
    if (!kiln_call_take(self->call, name, &operand, error))
        return false;
    if (extra && (operand.kind == KILN_OPERAND_UNKNOWN)) {
        kiln_interpreter_send(interpreter, extra->kind, extra->bytes, extra->size);
        return true;
    }
    if (operand.kind == KILN_OPERAND_UNKNOWN || operand.kind == KILN_OPERAND_NONE) {
        send_text(self, operand.kind == KILN_OPERAND_NONE ? "NONE" : "UNKNOWN",
                  kiln_call_names(self->call));
        return true;
    }
    g_autoptr(GBytes) bytes = kiln_npy_encode(name, operand.type, &operand.data, error);
    kiln_pages_free(operand.data.pages);
    if (bytes)
        kiln_interpreter_send(interpreter, operand.kind == KILN_OPERAND_ARRAY ? "ARRAY" : "SINGLE",
                              g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return bytes != NULL;
}

static bool take_value(const dialogue *self, kiln_python_message *message, kiln_error *error)
{
    kiln_call *call = self->call;
    if (call->key == KILN_KEY_INPUTS && !kiln_call_accepts(call, self->name)) {
        g_hash_table_insert(self->python->extras, g_strdup(self->name),
                            g_memdup2(message, sizeof *message));
        message->bytes = NULL;
        return true;
    }
    if (g_str_equal(message->kind, "TEXT"))
        return kiln_call_give_text(call, self->name, message->bytes, error);
    void *pages = g_steal_pointer(&message->bytes);
    return kiln_call_give(
        call, *self->name ? self->name : NULL,
        (kiln_parcel){NULL, pages, message->size, pages, kiln_npy_decode, kiln_npy_describe},
        error);
}

static bool follow(dialogue *self, kiln_error *error)
{
    kiln_draft *draft = self->call->draft;
    g_auto(kiln_python_message) message = {0};
    if (!kiln_interpreter_receive(self->python->interpreter, &message, error))
        return false;
    if (g_str_equal(message.kind, "TAKE"))
        return send_operand(self, message.bytes, error);
    if (g_str_equal(message.kind, "ARRAY") || g_str_equal(message.kind, "TEXT"))
        return take_value(self, &message, error);
    if (g_str_equal(message.kind, "NAMES")) {
        send_text(self, "NAMES", kiln_call_names(self->call));
    } else if (g_str_equal(message.kind, "NAME")) {
        g_free(self->name);
        self->name = g_strdup(message.bytes);
    } else if (g_str_equal(message.kind, "PRINTED")) {
        kiln_draft_note(draft, kiln_pool_print(&draft->plan->pool, "%s() printed: %s",
                                               self->call->function, message.bytes));
    } else {
        self->has_ended = true;
        return g_str_equal(message.kind, "DONE") || kiln_refuse(error, "%s", message.bytes);
    }
    return true;
}

/* They may be misspelt, and then the kernel has run on a guess. */
static void note_unused_extras(const kiln_python *self, const kiln_call *call)
{
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(self->extras), (GCompareFunc)strcmp);
    g_autoptr(GString) unused = g_string_new(NULL);
    for (const GList *name = names; name; name = name->next)
        if (!kiln_formula_mentions(call->taken, name->data))
            g_string_append_printf(unused, "%s“%s”", unused->len ? ", " : "",
                                   kiln_format_excerpt(name->data).text);
    if (unused->len)
        kiln_draft_note(call->draft,
                        kiln_pool_print(&call->draft->plan->pool,
                                        "The inputs have %s, which nothing takes.", unused->str));
}

static bool call_function(kiln_caller *caller, kiln_call *call, kiln_error *error)
{
    kiln_python *python = (kiln_python *)caller;
    dialogue self = {python, call, g_strdup(""), false};
    python->on_busy(true, python->user_data);
    bool ok = open_call(&self, error);
    while (ok && !self.has_ended)
        ok = follow(&self, error);
    if (!self.has_ended)
        g_clear_pointer(&python->interpreter, kiln_interpreter_end);
    python->on_busy(false, python->user_data);
    g_free(self.name);
    if (ok && call->key == KILN_KEY_INPUTS &&
        kiln_experiment_names_python(call->draft->plan->experiment, KILN_KEY_AGAINST))
        return true;
    if (ok && !call->draft->plan->under_checker) /* which runs without the reference */
        note_unused_extras(python, call);
    g_hash_table_remove_all(python->extras);
    return ok;
}

static void free_extra(void *message)
{
    kiln_python_message_clear(message);
    g_free(message);
}

void kiln_python_init(kiln_python *self, void (*on_busy)(bool, void *), void *user_data)
{
    *self =
        (kiln_python){{call_function, NULL},
                      on_busy,
                      user_data,
                      .extras = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_extra)};
}

kiln_caller *kiln_python_caller(kiln_python *self, bool wants_reference)
{
    g_hash_table_remove_all(self->extras);
    self->caller.reference = wants_reference ? call_function : NULL;
    return &self->caller;
}
