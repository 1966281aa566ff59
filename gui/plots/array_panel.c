#include "gui/plots/array_panel.h"

#include "base/error.h"
#include "gui/model/signal.h"
#include "gui/plots/array_display.h"
#include "gui/plots/player.h"
#include "gui/results/save_button.h"
#include "model/experiment.h"
#include "model/result.h"
#include "model/sample.h"
#include "plan/origin.h"

struct _KilnArrayPanel {
    AdwBin parent;
    GtkWidget *controls;
    GtkDropDown *array_list;
    GtkStringList *array_names;
    GtkDropDown *form_list;
    GtkWidget *moments;
    GtkToggleButton *before_button;
    GtkToggleButton *after_button;
    KilnPlayer *player;
    GtkWidget *rerun_button;
    KilnSaveButton *save_array;
    GSimpleActionGroup *view_actions;
    KilnPlotArea *area;
    KilnRunner *runner;
    KilnArrayFeed *feed; /* the display's */
    KilnArrayDisplay *display;
    KilnOutcome *outcome;
    const char *array; /* interned; NULL leaves the choice to the worker */
    kiln_digest_form form;
    bool is_quiet; /* the controls are moving, but not by the user */
};

G_DEFINE_FINAL_TYPE(KilnArrayPanel, kiln_array_panel, ADW_TYPE_BIN)

static bool has_arrays(const kiln_result *result)
{
    return kiln_status_is_success(result->status) || kiln_status_is_mismatch(result->status) ||
           result->output_count > 0;
}

static bool is_iterated(KilnOutcome *outcome)
{
    const kiln_result *result = kiln_outcome_get_result(outcome);
    const kiln_experiment *experiment = kiln_outcome_get_experiment(outcome);
    if (!kiln_status_is_success(result->status) && !kiln_status_is_mismatch(result->status))
        return false;
    const kiln_sample *sample = kiln_origin_sample(experiment);
    return result->launches > 1 || (sample && sample->swaps) ||
           kiln_experiment_text(experiment, KILN_KEY_SWAP, NULL);
}

static bool can_step(KilnArrayPanel *self)
{
    return gtk_widget_get_visible(GTK_WIDGET(self->player));
}

static KilnArrayWish wish_of(KilnArrayPanel *self)
{
    KilnArrayWish wish = {.digest = {self->array, .form = self->form}};
    wish.digest.before_run = !can_step(self) && gtk_toggle_button_get_active(self->before_button);
    wish.replays = can_step(self) && !kiln_player_is_at_end(self->player);
    wish.launch = wish.replays ? kiln_player_get_launch(self->player) : 0;
    wish.digest.follows_swap = wish.replays;
    return wish;
}

static void refresh(KilnArrayPanel *self)
{
    if (self->is_quiet || !self->display || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    const bool can_show = self->outcome && has_arrays(kiln_outcome_get_result(self->outcome));
    gtk_widget_set_sensitive(self->controls, can_show);
    if (can_show) {
        kiln_array_display_show(self->display, self->outcome, wish_of(self));
        return;
    }
    kiln_array_display_release(self->display);
    kiln_plot_area_say(self->area, self->outcome
                                       ? "This run did not finish, so it left no arrays to plot."
                                       : "Press Run, and its arrays are plotted here.");
}

static void pause_player(KilnArrayPanel *self)
{
    kiln_player_pause(self->player);
}

/* The area is another chart's now. Behind another page it stays as it is. */
static void on_hidden(KilnArrayPanel *self)
{
    if (self->display)
        kiln_array_display_release(self->display);
}

static guint position_of(KilnArrayPanel *self, const char *array)
{
    for (guint i = 0; gtk_string_list_get_string(self->array_names, i); i++)
        if (g_strcmp0(gtk_string_list_get_string(self->array_names, i), array) == 0)
            return i;
    return GTK_INVALID_LIST_POSITION;
}

/* A picture is not insisted on: the next array may have no rows. */
static void loosen_form(KilnArrayPanel *self)
{
    self->form = self->form == KILN_DIGEST_PICTURE ? KILN_DIGEST_ANY : self->form;
}

static void on_array_chosen(KilnArrayPanel *self)
{
    if (self->is_quiet)
        return;
    const guint chosen = gtk_drop_down_get_selected(self->array_list);
    self->array = g_intern_string(gtk_string_list_get_string(self->array_names, chosen));
    loosen_form(self);
    refresh(self);
}

static void on_form_chosen(KilnArrayPanel *self)
{
    if (self->is_quiet)
        return;
    self->form = (kiln_digest_form)(KILN_DIGEST_LINE + gtk_drop_down_get_selected(self->form_list));
    refresh(self);
}

/* The lists show what the worker chose. */
static void on_shown(KilnArrayPanel *self, const kiln_digest *digest)
{
    self->is_quiet = true;
    if (!self->array) {
        self->array = g_intern_string(digest->array);
        gtk_drop_down_set_selected(self->array_list, position_of(self, self->array));
    }
    gtk_drop_down_set_selected(self->form_list, digest->form - KILN_DIGEST_LINE);
    gtk_widget_set_visible(self->rerun_button, FALSE);
    self->is_quiet = false;
    kiln_save_button_offer(self->save_array, self->outcome, kiln_array_feed_get_ticket(self->feed),
                           (kiln_array_file){digest->array, .before_run = digest->before_run});
}

static void on_failed(KilnArrayPanel *self, const kiln_error *error)
{
    kiln_save_button_withdraw(self->save_array);
    kiln_player_pause(self->player);
    gtk_widget_set_visible(self->rerun_button, error->status != KILN_REFUSED ||
                                                   g_str_equal(error->setting, KILN_NO_ARRAYS));
}

static void on_rerun(KilnArrayPanel *self)
{
    kiln_runner_start(self->runner, kiln_outcome_get_experiment(self->outcome));
}

static void on_progressed(KilnArrayPanel *self)
{
    const bool is_idle = !kiln_runner_is_busy(self->runner);
    gtk_widget_set_sensitive(self->rerun_button, is_idle);
    if (!is_idle)
        kiln_player_pause(self->player);
}

static gboolean on_key(KilnArrayPanel *self, guint key, G_GNUC_UNUSED guint code,
                       GdkModifierType modifiers)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self->player)) ||
        modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return GDK_EVENT_PROPAGATE;
    switch (key) {
    case GDK_KEY_space: kiln_player_toggle(self->player); break;
    case GDK_KEY_Page_Down: kiln_player_step(self->player, 1); break;
    case GDK_KEY_Page_Up: kiln_player_step(self->player, -1); break;
    default: return GDK_EVENT_PROPAGATE;
    }
    return GDK_EVENT_STOP;
}

static void list_arrays(KilnArrayPanel *self, const kiln_result *result)
{
    gtk_string_list_splice(self->array_names, 0,
                           g_list_model_get_n_items(G_LIST_MODEL(self->array_names)), NULL);
    for (size_t i = 0; i < result->argument_count; i++) {
        const kiln_argument *argument = &result->arguments[i];
        if (argument->count > 0 && argument->kind != KILN_PARAMETER_LOCAL &&
            !kiln_result_has_fields(result, argument->name) &&
            position_of(self, argument->name) == GTK_INVALID_LIST_POSITION)
            gtk_string_list_take(self->array_names, g_utf8_make_valid(argument->name, -1));
    }
}

/* Choices carry over to another run of the same kernel, unless they would hide its mismatches. */
static void carry_choices_over(KilnArrayPanel *self, const kiln_result *result)
{
    const bool is_same_kernel =
        self->outcome &&
        g_str_equal(kiln_outcome_get_result(self->outcome)->kernel, result->kernel);
    const guint position = position_of(self, self->array);
    loosen_form(self);
    if (!is_same_kernel)
        self->form = KILN_DIGEST_ANY;
    if (is_same_kernel && position != GTK_INVALID_LIST_POSITION &&
        !kiln_status_is_mismatch(result->status) && !can_step(self)) {
        gtk_drop_down_set_selected(self->array_list, position);
    } else {
        self->array = NULL;
        gtk_toggle_button_set_active(self->after_button, TRUE);
    }
}

void kiln_array_panel_show(KilnArrayPanel *self, KilnOutcome *outcome)
{
    if (outcome == self->outcome)
        return;
    const kiln_result *result = kiln_outcome_get_result(outcome);
    self->is_quiet = true;
    gtk_widget_set_visible(GTK_WIDGET(self->player), is_iterated(outcome));
    gtk_widget_set_visible(self->moments, !can_step(self));
    gtk_widget_set_visible(self->rerun_button, FALSE);
    kiln_save_button_withdraw(self->save_array);
    kiln_player_reset(self->player, result->launches);
    list_arrays(self, result);
    carry_choices_over(self, result);
    self->is_quiet = false;
    g_set_object(&self->outcome, outcome);
    refresh(self);
}

void kiln_array_panel_attach(KilnArrayPanel *self, KilnPlotArea *area, KilnRunner *runner)
{
    g_autoptr(KilnArrayFeed) feed = kiln_array_feed_new(runner);
    self->area = area;
    self->feed = feed;
    self->runner = g_object_ref(runner);
    self->display = kiln_array_display_new(area, feed, G_ACTION_MAP(self->view_actions));
    kiln_player_attach(self->player, feed);
    kiln_save_button_attach(self->save_array, runner);
    kiln_listen(self->display, "shown", on_shown, self);
    kiln_listen(self->display, "failed", on_failed, self);
    kiln_listen(runner, "progressed", on_progressed, self);
    GtkEventController *keys = gtk_event_controller_key_new();
    kiln_listen(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(GTK_WIDGET(area), keys);
}

static void dispose(GObject *object)
{
    KilnArrayPanel *self = KILN_ARRAY_PANEL(object);
    self->is_quiet = true;
    g_clear_object(&self->display);
    g_clear_object(&self->view_actions);
    g_clear_object(&self->outcome);
    g_clear_object(&self->runner);
    G_OBJECT_CLASS(kiln_array_panel_parent_class)->dispose(object);
}

static void kiln_array_panel_class_init(KilnArrayPanelClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(KILN_TYPE_PLAYER);
    g_type_ensure(KILN_TYPE_SAVE_BUTTON);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/plots/array_panel.ui");
    gtk_widget_class_bind_template_child(widget, KilnArrayPanel, controls);
    gtk_widget_class_bind_template_child(widget, KilnArrayPanel, array_list);
    gtk_widget_class_bind_template_child(widget, KilnArrayPanel, array_names);
    gtk_widget_class_bind_template_child(widget, KilnArrayPanel, form_list);
    gtk_widget_class_bind_template_child(widget, KilnArrayPanel, moments);
    gtk_widget_class_bind_template_child(widget, KilnArrayPanel, before_button);
    gtk_widget_class_bind_template_child(widget, KilnArrayPanel, after_button);
    gtk_widget_class_bind_template_child(widget, KilnArrayPanel, player);
    gtk_widget_class_bind_template_child(widget, KilnArrayPanel, rerun_button);
    gtk_widget_class_bind_template_child(widget, KilnArrayPanel, save_array);
    gtk_widget_class_bind_template_callback(widget, refresh);
    gtk_widget_class_bind_template_callback(widget, pause_player);
    gtk_widget_class_bind_template_callback(widget, on_hidden);
    gtk_widget_class_bind_template_callback(widget, on_array_chosen);
    gtk_widget_class_bind_template_callback(widget, on_form_chosen);
    gtk_widget_class_bind_template_callback(widget, on_rerun);
}

static void kiln_array_panel_init(KilnArrayPanel *self)
{
    /* Before the buttons exist: in GTK 4.8 they miss a group that comes later. */
    self->view_actions = g_simple_action_group_new();
    gtk_widget_insert_action_group(GTK_WIDGET(self), "view", G_ACTION_GROUP(self->view_actions));
    gtk_widget_init_template(GTK_WIDGET(self));
}
