#include "gui/form/field.h"

#include "base/text.h"
#include "gui/look.h"
#include "gui/model/address.h"
#include "model/result.h"

struct _KilnField {
    AdwBin parent;
    GtkLabel *label;
    GtkLabel *type;
    GtkEntry *entry;
    GtkLabel *remark;
    KilnDocument *document;
    bool reloading;
};

G_DEFINE_FINAL_TYPE(KilnField, kiln_field, ADW_TYPE_BIN)

static const char *address_of(KilnField *self)
{
    return gtk_widget_get_name(GTK_WIDGET(self));
}

KilnField *kiln_field_new(KilnDocument *document, const char *address)
{
    KilnField *self = g_object_new(KILN_TYPE_FIELD, "name", address, NULL);
    self->document = g_object_ref(document);
    kiln_field_reload(self);
    return self;
}

void kiln_field_reload(KilnField *self)
{
    g_autofree char *text =
        kiln_address_read(kiln_document_get_settings(self->document), address_of(self));
    self->reloading = true;
    gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
    self->reloading = false;
}

bool kiln_field_is_empty(KilnField *self)
{
    return !*kiln_skip_spaces(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
}

bool kiln_field_is_flagged(KilnField *self)
{
    return gtk_widget_has_css_class(GTK_WIDGET(self->entry), "error");
}

static const char *find_complaint(KilnField *self, const kiln_result *build)
{
    const kiln_error *rejection = kiln_document_get_rejection(self->document, address_of(self));
    if (rejection)
        return rejection->message;
    if (!build || !build->setting || !kiln_address_matches(address_of(self), build->setting))
        return NULL;
    if (strchr(address_of(self), '/') && kiln_field_is_empty(self))
        return NULL; /* the fault is another step's */
    /* Beside its field, a message need not start with the key. */
    g_autofree char *prefix = g_strconcat(build->setting, ": ", NULL);
    return build->message + (g_str_has_prefix(build->message, prefix) ? strlen(prefix) : 0);
}

static void show_remark(KilnField *self, const char *complaint, const kiln_guess *guess)
{
    g_autofree char *remark = complaint ? g_strdup(complaint)
                              : guess   ? g_strconcat("Guessed: ", guess->reason, NULL)
                                        : g_strdup("");
    kiln_label_set_plain(self->remark, remark);
    gtk_widget_set_visible(GTK_WIDGET(self->remark), *remark);
    kiln_widget_set_style(self->remark, "error", complaint);
    kiln_widget_set_style(self->remark, "dim-label", !complaint);
    kiln_widget_set_style(self->entry, "guessed", guess);
    if (kiln_field_is_flagged(self) == (complaint != NULL))
        return;
    kiln_widget_set_style(self->entry, "error", complaint);
    gtk_entry_set_icon_from_icon_name(self->entry, GTK_ENTRY_ICON_SECONDARY,
                                      complaint ? "dialog-error-symbolic" : NULL);
    gtk_accessible_update_state(
        GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_STATE_INVALID,
        complaint ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

static void show_spec(KilnField *self, const KilnFieldSpec *spec)
{
    if (!g_str_equal(gtk_label_get_text(self->label), spec->label)) {
        kiln_label_set_plain(self->label, spec->label);
        kiln_widget_set_accessible_name(self->entry, gtk_label_get_text(self->label));
        gtk_widget_set_tooltip_text(GTK_WIDGET(self->label), gtk_label_get_text(self->label));
        gtk_widget_set_tooltip_text(GTK_WIDGET(self->entry), spec->help);
    }
    kiln_label_set_plain(self->type, spec->type ? spec->type : "");
    gtk_widget_set_visible(GTK_WIDGET(self->type), spec->type != NULL);
    kiln_widget_set_style(self->label, "argument-name", spec->type);
    gtk_widget_set_sensitive(GTK_WIDGET(self->entry),
                             !spec->is_read_only || !kiln_field_is_empty(self));
}

void kiln_field_update(KilnField *self, const KilnFieldSpec *spec, const kiln_result *build,
                       bool is_current)
{
    show_spec(self, spec);
    const kiln_guess *guess =
        build && kiln_field_is_empty(self) ? kiln_result_guess(build, spec->address) : NULL;
    const char *fallback = guess ? guess->value : spec->fallback;
    g_autofree char *placeholder = g_utf8_make_valid(fallback ? fallback : "", -1);
    if (g_strcmp0(gtk_entry_get_placeholder_text(self->entry), placeholder) != 0)
        gtk_entry_set_placeholder_text(self->entry, placeholder);
    show_remark(self, find_complaint(self, is_current ? build : NULL), guess);
}

static void on_edited(KilnField *self)
{
    if (!self->reloading)
        kiln_document_set(self->document, address_of(self),
                          gtk_editable_get_text(GTK_EDITABLE(self->entry)));
}

static void on_activated(KilnField *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.run", NULL);
}

static void dispose(GObject *object)
{
    g_clear_object(&KILN_FIELD(object)->document);
    G_OBJECT_CLASS(kiln_field_parent_class)->dispose(object);
}

static void kiln_field_class_init(KilnFieldClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/form/field.ui");
    gtk_widget_class_bind_template_child(widget, KilnField, label);
    gtk_widget_class_bind_template_child(widget, KilnField, type);
    gtk_widget_class_bind_template_child(widget, KilnField, entry);
    gtk_widget_class_bind_template_child(widget, KilnField, remark);
    gtk_widget_class_bind_template_callback(widget, on_edited);
    gtk_widget_class_bind_template_callback(widget, on_activated);
}

static void kiln_field_init(KilnField *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
