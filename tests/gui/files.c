/* Opening, saving and reloading, and never losing work. */
#include "tests/gui/driver.h"

#include <signal.h>

#define ONES "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }\n"
#define TWOS "kernel void fill(global int *out) { out[get_global_id(0)] = 2; }\n"

static bool is_modified(void)
{
    return g_str_has_prefix(gtk_window_get_title(the_window()), "•");
}

static void a_dropped_file_is_built_listed_and_not_run(void)
{
    drop_on(find("GtkSourceView"), scratch_copy("tests/inputs/mistakes/endless.cl"));
    wait_until(shows("build_label", "Ready to run"));
    g_assert_true(source_has("wait_forever"));
    g_assert_false(is_enabled("stop"));
    g_assert_cmpuint(table_row_count(find("runs_table")), ==, 0);

    GMenuModel *menu = adw_split_button_get_menu_model(find("AdwSplitButton"));
    g_autoptr(GMenuModel) recent = g_menu_model_get_item_link(menu, 2, G_MENU_LINK_SECTION);
    g_autofree char *label = NULL;
    g_assert_true(g_menu_model_get_item_attribute(recent, 0, "label", "s", &label));
    g_assert_cmpstr(label, ==, "endless.cl (my kernels)");
}

static void a_bad_file_is_explained_and_changes_nothing(void)
{
    const char *const cases[][2] = {
        {scratch_path("absent.cl"), "absent.cl"},
        {scratch_file("new.kiln", "[experiment]\nformat = 99\n"), "newer Kiln"},
        {scratch_file("odd.kiln", "[experiment]\nsample = <vadd>\n"), "no sample “<vadd>”"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        open_target(cases[i][0]);
        expect_complaint(cases[i][1]);
    }
    run_expecting("Verified");
}

static void saving_keeps_the_files_habits(void)
{
    const char *path = scratch_file("dos.cl", "\xEF\xBB\xBF// one\r\n// two\r\n");
    open_target(path);
    g_assert_false(is_modified());
    edit_source("two", "two\n// three");
    g_assert_true(is_modified());
    act("win.save", NULL);
    g_assert_false(is_modified());
    g_assert_true(file_has(path, "\xEF\xBB\xBF// one\r\n// two\r\n// three\r\n"));
}

static void a_new_kernel_becomes_an_experiment(void)
{
    act("win.new", NULL);
    type_into("expect.output", "2*input[i]");
    act("win.save", NULL);
    save_under("twice.cl");
    wait_until(the_dialog() && shows("dialog", "To keep its reference, save"));
    answer("Save Experiment…");
    save_under("twice.kiln");
    g_assert_false(is_modified());
    g_assert_true(file_has(scratch_path("twice.kiln"), "source=twice.cl\n"));
    g_assert_false(file_has(scratch_path("twice.kiln"), "device"));
    open_target("hello");
    open_target(scratch_path("twice.kiln"));
    run_expecting("Verified · 1,024 elements");
}

static void a_sources_settings_are_not_lost_silently(void)
{
    const char *path = scratch_file("fill.cl", ONES);
    open_target(path);
    type_into("size", "64");
    g_assert_false(is_modified());
    type_into("expect.out", "2");
    type_into("local", "8");
    act("win.save", NULL);
    g_assert_true(shows("dialog", "its reference and 1 other setting (local)"));
    answer("Not Now");
    wait_until(!the_dialog());
    act("win.save", NULL);
    g_assert_null(the_dialog());
    g_assert_true(is_modified());

    act("win.new", NULL);
    answer("Cancel");
    edit_source("= 1;", "= 2;");
    wait_until(!the_dialog());
    gtk_window_close(the_window());
    answer("Save");
    g_assert_true(file_has(path, TWOS));
    answer("Save Experiment…");
    save_under("kept.kiln");
    wait_until(!the_window());
    open_window();
    run_expecting("Verified · 64 elements");
}

static void discarded_settings_do_not_return(void)
{
    open_target(scratch_file("fill.cl", ONES));
    type_into("size", "64");
    type_into("expect.out", "2");
    gtk_window_close(the_window());
    answer("Discard");
    wait_until(!the_window());
    open_window();
    g_assert_false(is_modified());
    run_expecting("Ran · 64 elements");
}

static void a_pipeline_keeps_every_key(void)
{
    scratch_file("two.cl", ONES "kernel void add(global int *out, int k)\n"
                                "{ out[get_global_id(0)] += k; }\n");
    const char *path = scratch_file("two.kiln", "# Mine.\n[experiment]\ntitle = Two steps\n"
                                                "source = two.cl\nflops = 2*n\nexpect.out = 5\n"
                                                "status = verified\n[step fill]\n"
                                                "[step add]\narg.k = 4\n");
    open_target(path);
    run_expecting("Verified");
    g_assert_false(is_modified());
    type_into("add/arg.k", "5");
    run_expecting("Wrong");
    act("win.save", NULL);
    static const char *const kept[] = {
        "# Mine.",     "Two steps",       "source=two.cl",      "flops=2*n",
        "[step fill]", "status=verified", "[step add]\narg.k=5"};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        g_assert_true(file_has(path, kept[i]));
    g_assert_false(is_modified());

    scratch_file("two.kiln", "[experiment]\nsource = two.cl\nkernel = fill\nsize = 7\n");
    wait_until(g_str_equal(gtk_editable_get_text(GTK_EDITABLE(field("size"))), "7"));
}

static void an_edited_header_is_noticed(void)
{
    scratch_copy("tests/inputs/awkward/my folder/scale.h");
    open_target(scratch_copy("tests/inputs/awkward/my folder/uses-header.cl"));
    type_into("arg.factor", "2");
    type_into("expect.out", "2*i+0.5");
    run_expecting("Verified");
    wait_for_build();
    scratch_file("scale.h", "#define BIAS 0.5\n");
    wait_until(shows("build_label", "Build failed"));
    scratch_file("scale.h", "typedef double real;\n#define BIAS 1.5\n");
    wait_until(shows("build_label", "Ready to run"));
    run_expecting("Wrong");
}

static void code_that_is_saved_elsewhere_keeps_its_headers(void)
{
    g_assert_cmpint(g_mkdir_with_parents(scratch_path("old"), 0700), ==, 0);
    scratch_file("old/v.h", ONES);
    open_target(scratch_file("old/a.kiln", "[experiment]\ncode = #include \"v.h\"\n"));
    act("win.save-experiment-as", NULL);
    save_under("b.kiln");
    g_assert_true(file_has(scratch_path("b.kiln"), "source=old/inline.cl\n"));
    g_assert_false(is_modified());
    scratch_file("v.h", "#error the wrong one\n");
    edit_source("#include", "# include");
    act("win.save", NULL);
    g_assert_true(file_has(scratch_path("b.kiln"), "# include"));
    g_assert_false(g_file_test(scratch_path("old/inline.cl"), G_FILE_TEST_EXISTS));
    run_expecting("Ran");
}

static void a_changed_file_is_reloaded_unless_it_was_edited(void)
{
    open_target(scratch_file("fill.cl", ONES));
    scratch_file("fill.cl", TWOS);
    wait_until(source_has("= 2;"));
    g_assert_false(is_modified());

    edit_source("= 2;", "= 3;");
    scratch_file("fill.cl", ONES);
    wait_until(gtk_info_bar_get_revealed(find("conflict_bar")));
    g_assert_true(source_has("= 3;"));
    g_signal_emit_by_name(find("reload_button"), "clicked");
    g_assert_true(source_has("= 1;"));
    g_assert_false(is_modified());
}

static void unsaved_work_is_asked_about(void)
{
    const char *path = scratch_file("fill.cl", ONES);
    open_target(path);
    edit_source("= 1;", "= 2;");
    open_target("hello");
    answer("Cancel");
    gtk_window_close(the_window());
    answer("Cancel");
    g_assert_true(source_has("= 2;"));
    g_assert_true(file_has(path, ONES));
    gtk_window_close(the_window());
    answer("Save");
    wait_until(!the_window());
    g_assert_true(file_has(path, TWOS));
}

static void the_last_choices_return(void)
{
    choose("kernel", "square");
    type_into("size", "12k");
    gtk_window_set_default_size(the_window(), 1000, 666);
    wait_until(gtk_widget_get_width(find("toasts")) <= 1000);
    close_window();
    open_window();
    int width = 0, height = 0;
    gtk_window_get_default_size(the_window(), &width, &height);
    g_assert_cmpint(width, ==, 1000);
    g_assert_cmpint(height, ==, 666);
    run_expecting("Verified · 12,000 elements");
    g_assert_true(table_cell_is(find("runs_table"), 0, "Name", "square"));
}

static void a_draft_outlives_a_kill(void)
{
    const char *path = scratch_file("fill.cl", ONES);
    if (g_test_subprocess()) {
        g_autofree char *draft = g_build_filename(g_get_user_state_dir(), "kiln", "draft-0", NULL);
        open_target(path);
        type_into("size", "77");
        edit_source("= 1;", "= 2; /* é\\n */");
        wait_until(file_has(draft, "= 2;"));
        (void)raise(SIGKILL);
    }
    close_window();
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_failed();

    open_window();
    g_assert_true(source_has("= 2; /* é\\n */"));
    g_assert_true(is_modified());
    g_assert_true(file_has(path, ONES));
    run_expecting("Ran · 77 elements");
    close_window(); /* discarding it */
    open_window();
    g_assert_true(source_has("= 1;"));
}

static void expect_window_titled(const char *title)
{
    g_autofree char *search =
        g_strdup_printf("search --sync --name '^%s .* Kiln$' windowraise", title);
    xdotool(search);
}

static GSubprocess *start_program(const char *const *arguments)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_set_cwd(launcher, scratch_path(""));
    return g_subprocess_launcher_spawnv(launcher, arguments, NULL);
}

static void the_program_opens_names_paths_and_uris(void)
{
    const char *program = g_getenv("KILN_GUI");
    g_autofree char *uri = g_filename_to_uri(scratch_file("a #1.cl", ONES), NULL, NULL);
    scratch_file("near.kiln", "[experiment]\nsample = hello\n");
    g_autoptr(GSubprocess) first = start_program((const char *[]){program, "life", uri, NULL});
    expect_window_titled("life");
    expect_window_titled("a #1.cl");
    g_autoptr(GSubprocess) second =
        start_program((const char *[]){program, "near.kiln", "05-coalescing", NULL});
    expect_window_titled("near.kiln");
    expect_window_titled("Along rows");
    expect_window_titled("life");

    GSubprocess *const started[] = {first, second};
    for (size_t i = 0; i < G_N_ELEMENTS(started); i++) {
        g_subprocess_force_exit(started[i]);
        g_assert_true(g_subprocess_wait(started[i], NULL, NULL));
    }
}

int main(int argc, char **argv)
{
    static const driver_test tests[] = {
        {"/files/drop", a_dropped_file_is_built_listed_and_not_run},
        {"/files/bad", a_bad_file_is_explained_and_changes_nothing},
        {"/files/habits", saving_keeps_the_files_habits},
        {"/files/new", a_new_kernel_becomes_an_experiment},
        {"/files/loose-settings", a_sources_settings_are_not_lost_silently},
        {"/files/discarded-settings", discarded_settings_do_not_return},
        {"/files/pipeline", a_pipeline_keeps_every_key},
        {"/files/header", an_edited_header_is_noticed},
        {"/files/moved-code", code_that_is_saved_elsewhere_keeps_its_headers},
        {"/files/reload", a_changed_file_is_reloaded_unless_it_was_edited},
        {"/files/ask", unsaved_work_is_asked_about},
        {"/files/last-choices", the_last_choices_return},
        {"/files/command-line", the_program_opens_names_paths_and_uris},
        {"/files/draft", a_draft_outlives_a_kill},
    };
    return driver_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
