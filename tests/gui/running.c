/* Runs, their tables, and input that is refused. */
#include "tests/gui/driver.h"

static void show_output(void)
{
    act("win.show-page", "s", "output");
}

static void the_classics_give_their_known_answers(void)
{
    show_output();
    act("win.open-classic", "s", "2-mult.kiln");
    run_expecting("Verified · 512 elements");
    enter_into("index_entry", "511");
    wait_until(table_cell_is(find("output_page"), 0, "data (output)", "1022"));

    act("win.open-classic", "s", "3-saxpy.kiln");
    run_expecting("Verified · 10 elements");
    wait_until(table_cell_is(find("output_page"), 9, "y (output)", "20"));

    act("win.open-classic", "s", "4-vadd.kiln");
    run_expecting("in total");
    wait_until(shows("output_page", "sum 10100"));
}

static void the_shipped_experiments_verify(void)
{
    static const char *const names[] = {"pi.kiln", "blocked-product.kiln", "life.kiln"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path =
            g_build_filename(g_getenv("KILN_SOURCE_ROOT"), "data/experiments", names[i], NULL);
        open_target(path);
        g_assert_true(shows("heading", names[i]));
        run_expecting("Verified");
    }
}

static void any_index_is_in_reach(void)
{
    act("win.open-classic", "s", "5-square.kiln");
    type_into("size", "70M"); /* more rows than a GtkColumnView can have */
    show_output();
    run_expecting("Verified · 70,000,000 elements");
    void *output = find("output_page");
    wait_until(table_cell_is(output, 2, "Index", "2,000"));
    g_assert_true(table_cell_is(output, 2, "output (output)", "4000000"));
    g_signal_emit_by_name(find("next_button"), "clicked");
    wait_until(table_cell_is(output, 0, "Index", "100,000"));
    enter_into("index_entry", "69,999,999");
    wait_until(table_cell_is(output, 0, "Index", "69,999,999"));
    g_assert_true(table_cell_is(output, 0, "Check", "Matches"));
    enter_into("index_entry", "70M");
    g_assert_true(shows("output_page/remark", "69,999,999"));
}

static void an_edited_sample_is_still_checked(void)
{
    choose("variant", "naive");
    edit_source("c[i] = a[i] + b[i];", "c[i] = a[i] + b[i] + (i == 777777);");
    show_output();
    run_expecting("Wrong #1 vadd · naive: 1 of 1,000,000");
    wait_until(table_cell_is(find("output_page"), 0, "Index", "777,777"));
    g_assert_true(table_cell_is(find("output_page"), 0, "Check", "Wrong"));
    gtk_toggle_button_set_active(find("mismatches_button"), FALSE);
    wait_until(table_cell_is(find("output_page"), 0, "Check", "Matches"));
}

static void runs_sort_by_number_and_copy_in_that_order(void)
{
    static const char *const sizes[] = {"90", "1000", "200"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        type_into("size", sizes[i]);
        run_expecting("Verified");
    }
    void *runs = find("runs_table");
    gtk_column_view_sort_by_column(find("runs_table/view"), table_column(runs, "Size"),
                                   GTK_SORT_ASCENDING);
    g_assert_true(table_cell_is(runs, 0, "Size", "90"));
    g_assert_true(table_cell_is(runs, 2, "Size", "1,000"));
    gtk_widget_activate_action(runs, "results.copy", NULL);
    g_autofree char *copied = dup_clipboard();
    g_assert_true(
        g_regex_match_simple("^status\t.*\n.*\t90\t.*\n.*\t200\t.*\n.*\t1000\t", copied, 0, 0));

    gtk_selection_model_select_item(gtk_column_view_get_model(find("runs_table/view")), 0, TRUE);
    g_assert_true(shows("verdict_bar", "Verified · 90 elements"));
    show_output();
    wait_until(table_row_count(find("output_page")) == 90);
}

static void bad_input_is_refused_in_place(void)
{
    static const char *const cases[][3] = {
        {"size", "0", "size"},
        {"size", "-5", "size"},
        {"size", "lots", "16M"},
        {"size", "1e30", "size"},
        {"size", "9000G", "size"},
        {"local", "99999", "works"},
        {"arg.a", "<b>", "“<b>” needs a number"},
        {"launches", "0", "launches"},
    };
    run_expecting("Verified");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        type_into(cases[i][0], cases[i][1]);
        run_expecting("Refused");
        run_expecting(cases[i][2]);
        wait_until(gtk_widget_has_css_class(GTK_WIDGET(field(cases[i][0])), "error"));
        g_assert_true(shows(cases[i][0], cases[i][2]));
        type_into(cases[i][0], "");
        g_assert_false(gtk_widget_has_css_class(GTK_WIDGET(field(cases[i][0])), "error"));
    }
    run_expecting("Verified");
    g_assert_cmpuint(table_row_count(find("runs_table")), ==, 2);
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/running/classics", the_classics_give_their_known_answers},
        {"/running/shipped", the_shipped_experiments_verify},
        {"/running/any-index", any_index_is_in_reach},
        {"/running/edited-sample", an_edited_sample_is_still_checked},
        {"/running/sort-and-copy", runs_sort_by_number_and_copy_in_that_order},
        {"/running/bad-input", bad_input_is_refused_in_place},
    };
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
