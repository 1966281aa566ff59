#include "gui/results/results.h"

#include "gui/look.h"
#include "gui/model/signal.h"
#include "gui/model/standing.h"
#include "gui/plots/plots_page.h"
#include "gui/results/log_page.h"
#include "gui/results/output_page.h"
#include "gui/results/runs_table.h"
#include "gui/results/text_page.h"
#include "gui/results/verdict.h"
#include "gui/results/verdict_bar.h"
#include "gui/toasts.h"
#include "model/result.h"

#define PRINTED_HINT "What a kernel prints with printf() appears here, from one run."

struct _KilnResults {
    AdwBin parent;
    KilnVerdictBar *verdict_bar;
    GtkWidget *wide_tabs;
    GtkWidget *plain_tabs;
    GtkLabel *origin_note;
    AdwViewStack *pages;
    KilnRunsTable *runs_table;
    KilnOutputPage *output_page;
    KilnPlotsPage *plots_page;
    KilnLogPage *log_page;
    KilnTextPage *printed_page;
    KilnTextPage *code_page;
    KilnLogPage *findings_page;
    KilnDocument *document;
    KilnBuilder *builder;
    KilnOutcome *run;   /* that the pages show; may be NULL */
    KilnOutcome *check; /* that Findings shows; likewise */
    bool log_is_runs;   /* and not the background build's */
};

G_DEFINE_FINAL_TYPE(KilnResults, kiln_results, ADW_TYPE_BIN)

void kiln_results_show_page(KilnResults *self, const char *name)
{
    adw_view_stack_set_visible_child_name(self->pages, name);
}

GPtrArray *kiln_results_dup_selected(KilnResults *self)
{
    return kiln_runs_table_dup_selected(self->runs_table);
}

/* Runs that each say how their arrays travel are about more than the kernel. */
static bool compares_transfers(KilnResults *self)
{
    g_autoptr(GPtrArray) runs = kiln_results_dup_selected(self);
    for (guint i = 0; i < runs->len; i++) {
        const kiln_experiment *experiment = kiln_outcome_get_experiment(runs->pdata[i]);
        if (!experiment || !kiln_experiment_get(experiment, "transfer"))
            return false;
    }
    return runs->len > 0;
}

static bool is_showing(KilnResults *self, void *page)
{
    return adw_view_stack_get_visible_child(self->pages) == page;
}

void kiln_results_make_way(KilnResults *self)
{
    if (is_showing(self, self->plots_page))
        kiln_results_show_page(self, "runs");
    kiln_plots_page_give_room_back(self->plots_page);
}

static AdwViewStackPage *tab_of(KilnResults *self, void *page)
{
    return adw_view_stack_get_page(self->pages, page);
}

static void show_log(KilnResults *self, const kiln_result *result)
{
    g_autofree char *source_name = kiln_document_dup_source_name(self->document);
    kiln_log_page_show(self->log_page, result, source_name);
    adw_view_stack_page_set_needs_attention(tab_of(self, self->log_page),
                                            result && result->diagnostic_count > 0);
}

/* NULL when it shows the background build, or nothing. */
static KilnOutcome *subject_of_page(KilnResults *self)
{
    if (is_showing(self, self->findings_page))
        return self->check;
    const bool shows_build = is_showing(self, self->code_page) ||
                             (is_showing(self, self->log_page) && !self->log_is_runs);
    return shows_build ? NULL : self->run;
}

static char *dup_origin(KilnResults *self, KilnOutcome *subject, KilnStanding standing)
{
    if (is_showing(self, self->runs_table))
        return g_strdup("These are earlier runs.");
    return g_strdup_printf("This page is from an earlier %s, %s.",
                           kiln_outcome_is_check(subject) ? "check" : "run",
                           kiln_standing_explain(standing));
}

/* The verdict marks its own run as earlier, but a page may show another. */
static void mark_origin(KilnResults *self)
{
    KilnOutcome *subject = subject_of_page(self);
    const KilnStanding standing =
        subject && subject != kiln_verdict_bar_get_outcome(self->verdict_bar)
            ? kiln_standing_of(subject, self->document, self->builder)
            : KILN_STANDING_CURRENT;
    g_autofree char *origin = standing ? dup_origin(self, subject, standing) : g_strdup("");
    kiln_label_set_plain(self->origin_note, origin);
    gtk_widget_set_visible(GTK_WIDGET(self->origin_note), *origin);
    kiln_widget_set_style(self->pages, "earlier",
                          *origin || !kiln_verdict_bar_stands(self->verdict_bar));
}

static void show_verdict(KilnResults *self, KilnOutcome *outcome, const GPtrArray *batch)
{
    kiln_verdict_bar_show(self->verdict_bar, outcome, batch);
    mark_origin(self);
}

static void show_run(KilnResults *self, KilnOutcome *outcome)
{
    const kiln_result *result = kiln_outcome_get_result(outcome);
    g_set_object(&self->run, outcome);
    self->log_is_runs = true;
    kiln_output_page_show(self->output_page, outcome);
    kiln_plots_page_show_run(self->plots_page, outcome);
    const char *printed = kiln_result_extras(result)->printed;
    kiln_text_page_show(self->printed_page, printed, PRINTED_HINT);
    adw_view_stack_page_set_needs_attention(tab_of(self, self->printed_page), *printed);
    show_log(self, result);
    show_verdict(self, outcome, NULL);
}

static void on_runs_ended(KilnResults *self, KilnRunner *runner)
{
    const GPtrArray *runs = kiln_runner_get_latest_runs(runner);
    if (runs->len < 2)
        return;
    KilnOutcome *worst = kiln_verdict_choose_worst(runs);
    kiln_runs_table_select(self->runs_table, worst);
    show_run(self, worst);
    show_verdict(self, worst, runs);
}

/* Whoever asks for harder cases sees the run that is tried. */
static void on_stress_changed(KilnResults *self, KilnStresser *stresser)
{
    KilnOutcome *subject = kiln_stresser_get_subject(stresser);
    if (subject && kiln_stresser_was_asked(stresser) &&
        subject != kiln_verdict_bar_get_outcome(self->verdict_bar)) {
        kiln_runs_table_select(self->runs_table, subject);
        show_run(self, subject);
    }
    mark_origin(self);
}

void kiln_results_compare_latest(KilnResults *self, guint count)
{
    kiln_runs_table_select_latest(self->runs_table, count);
    kiln_plots_page_choose(self->plots_page,
                           compares_transfers(self) ? KILN_PLOTS_TIMELINE : KILN_PLOTS_COMPARE);
    kiln_results_show_page(self, "plots");
}

static void on_reselected(KilnResults *self)
{
    g_autoptr(GPtrArray) selected = kiln_runs_table_dup_selected(self->runs_table);
    kiln_plots_page_show_selection(self->plots_page, selected);
}

static void on_finished(KilnResults *self, KilnOutcome *outcome)
{
    kiln_runs_table_select(self->runs_table, outcome);
    show_run(self, outcome);
    const kiln_result *result = kiln_outcome_get_result(outcome);
    if (result->status == KILN_BUILD_FAILED)
        kiln_results_show_page(self, "log");
    else if (is_showing(self, self->findings_page) ||
             (is_showing(self, self->log_page) && result->diagnostic_count == 0))
        kiln_results_show_page(self, "runs");
}

static void show_findings(KilnResults *self, KilnOutcome *check)
{
    g_autofree char *source_name = kiln_document_dup_source_name(self->document);
    g_set_object(&self->check, check);
    kiln_log_page_show_findings(self->findings_page, check ? kiln_outcome_get_result(check) : NULL,
                                source_name);
}

static void on_replaced(KilnResults *self)
{
    kiln_runs_table_select(self->runs_table, NULL);
    show_findings(self, NULL);
    show_verdict(self, NULL, NULL);
}

static void on_checked(KilnResults *self, KilnOutcome *check)
{
    kiln_runs_table_select(self->runs_table, NULL); /* the verdict is no run's */
    show_findings(self, check);
    show_verdict(self, check, NULL);
    if (kiln_outcome_get_result(check)->diagnostic_count > 0)
        kiln_results_show_page(self, "findings");
}

static void on_peak_measured(KilnResults *self, const kiln_peak *peak)
{
    kiln_runs_table_select(self->runs_table, NULL);
    kiln_verdict_bar_show_peak(self->verdict_bar, peak);
    mark_origin(self);
}

static void on_progressed(KilnResults *self, KilnRunner *runner)
{
    kiln_verdict_bar_show_progress(self->verdict_bar, kiln_runner_get_progress(runner));
}

static void show_driver_code(KilnResults *self, const kiln_result *build)
{
    const char *hint = !build                        ? "Building…"
                       : build->note_count           ? build->notes[build->note_count - 1]
                       : build->status == KILN_BUILT ? "This driver does not give out its code."
                                                     : build->message;
    kiln_text_page_show(self->code_page, build ? kiln_result_extras(build)->driver_code : NULL,
                        hint);
}

static void on_built(KilnResults *self)
{
    const kiln_result *build = kiln_builder_get_result(self->builder);
    self->log_is_runs = false;
    show_log(self, build);
    mark_origin(self);
    if (is_showing(self, self->code_page))
        show_driver_code(self, build);
}

static void on_page_changed(KilnResults *self)
{
    if (!self->builder)
        return;
    kiln_plots_page_leave(self->plots_page);
    kiln_builder_want_driver_code(self->builder, is_showing(self, self->code_page));
    show_driver_code(self, NULL);
    mark_origin(self);
}

static char *dup_page_text(KilnResults *self)
{
    if (is_showing(self, self->runs_table))
        return kiln_runs_table_dup_text(self->runs_table);
    if (is_showing(self, self->output_page))
        return kiln_output_page_dup_text(self->output_page);
    GtkWidget *page = adw_view_stack_get_visible_child(self->pages);
    return KILN_IS_LOG_PAGE(page) ? kiln_log_page_dup_text(KILN_LOG_PAGE(page))
                                  : kiln_text_page_dup_text(KILN_TEXT_PAGE(page));
}

static void copy_page(GtkWidget *widget, G_GNUC_UNUSED const char *action,
                      G_GNUC_UNUSED GVariant *parameter)
{
    KilnResults *self = KILN_RESULTS(widget);
    if (is_showing(self, self->plots_page)) {
        kiln_plots_page_copy(self->plots_page);
        return;
    }
    g_autofree char *text = dup_page_text(self);
    kiln_copy_text(widget, text, "Copied to the clipboard");
}

void kiln_results_attach(KilnResults *self, KilnDocument *document, KilnBuilder *builder,
                         KilnRunner *runner, KilnStresser *stresser)
{
    self->document = g_object_ref(document);
    self->builder = g_object_ref(builder);
    kiln_verdict_bar_attach(self->verdict_bar, document, builder, stresser);
    kiln_runs_table_attach(self->runs_table, kiln_runner_get_history(runner));
    kiln_output_page_attach(self->output_page, document, runner);
    kiln_plots_page_attach(self->plots_page, runner);
    kiln_text_page_show(self->printed_page, NULL, PRINTED_HINT);
    kiln_listen(runner, "finished", on_finished, self);
    kiln_listen(runner, "runs-ended", on_runs_ended, self);
    kiln_listen(runner, "checked", on_checked, self);
    kiln_listen(runner, "peak-measured", on_peak_measured, self);
    kiln_listen(document, "replaced", on_replaced, self);
    kiln_listen(document, "changed", mark_origin, self);
    kiln_listen(stresser, "changed", on_stress_changed, self);
    kiln_listen(runner, "progressed", on_progressed, self);
    kiln_listen(builder, "built", on_built, self);
}

static void dispose(GObject *object)
{
    KilnResults *self = KILN_RESULTS(object);
    g_clear_object(&self->run);
    g_clear_object(&self->check);
    g_clear_object(&self->builder);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(kiln_results_parent_class)->dispose(object);
}

static void kiln_results_class_init(KilnResultsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(KILN_TYPE_VERDICT_BAR);
    g_type_ensure(KILN_TYPE_RUNS_TABLE);
    g_type_ensure(KILN_TYPE_OUTPUT_PAGE);
    g_type_ensure(KILN_TYPE_PLOTS_PAGE);
    g_type_ensure(KILN_TYPE_LOG_PAGE);
    g_type_ensure(KILN_TYPE_TEXT_PAGE);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_install_action(widget, "results.copy", NULL, copy_page);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_c, GDK_CONTROL_MASK, "results.copy", NULL);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/results/results.ui");
    gtk_widget_class_bind_template_child(widget, KilnResults, verdict_bar);
    gtk_widget_class_bind_template_child(widget, KilnResults, wide_tabs);
    gtk_widget_class_bind_template_child(widget, KilnResults, plain_tabs);
    gtk_widget_class_bind_template_child(widget, KilnResults, origin_note);
    gtk_widget_class_bind_template_child(widget, KilnResults, pages);
    gtk_widget_class_bind_template_child(widget, KilnResults, runs_table);
    gtk_widget_class_bind_template_child(widget, KilnResults, output_page);
    gtk_widget_class_bind_template_child(widget, KilnResults, plots_page);
    gtk_widget_class_bind_template_child(widget, KilnResults, log_page);
    gtk_widget_class_bind_template_child(widget, KilnResults, printed_page);
    gtk_widget_class_bind_template_child(widget, KilnResults, code_page);
    gtk_widget_class_bind_template_child(widget, KilnResults, findings_page);
    gtk_widget_class_bind_template_callback(widget, show_run);
    gtk_widget_class_bind_template_callback(widget, on_reselected);
    gtk_widget_class_bind_template_callback(widget, on_page_changed);
}

/* At equal widths, seven tabs would not fit on one line of a projector. */
static void fit_tabs_to_titles(GtkWidget *tabs)
{
    GtkLayoutManager *layout = gtk_widget_get_layout_manager(tabs);
    if (GTK_IS_BOX_LAYOUT(layout))
        gtk_box_layout_set_homogeneous(GTK_BOX_LAYOUT(layout), FALSE);
}

static void kiln_results_init(KilnResults *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    fit_tabs_to_titles(self->wide_tabs);
    fit_tabs_to_titles(self->plain_tabs);
}
