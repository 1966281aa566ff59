#include "gui/editor/variant_follower.h"

#include "gui/model/signal.h"
#include "samples/catalog.h"

static const char *main_kernel(KilnDocument *document, const kiln_result *build)
{
    const kiln_sample *sample = kiln_document_get_sample(document);
    const char *name = kiln_experiment_get(kiln_document_get_settings(document), "variant");
    const kiln_variant *variant =
        sample && name && build ? kiln_variant_choose(sample, name, &build->device, NULL) : NULL;
    for (size_t i = 0; variant && i < KILN_MAX_SAMPLE_STEPS; i++)
        if (!variant->steps[i].helper)
            return variant->steps[i].kernel;
    return NULL;
}

static void scroll_to_kernel(GtkTextView *view, const char *kernel)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    g_autofree char *heading = g_strconcat("void ", kernel, "(", NULL);
    GtkTextIter start, at;
    gtk_text_buffer_get_start_iter(buffer, &start);
    if (!gtk_text_iter_forward_search(&start, heading, 0, &at, NULL, NULL))
        return;
    /* Its comment begins after the last empty line. */
    gtk_text_iter_backward_search(&at, "\n\n", 0, NULL, &start, NULL);
    gtk_text_buffer_place_cursor(buffer, &start);
    gtk_text_view_scroll_to_mark(view, gtk_text_buffer_get_insert(buffer), 0, TRUE, 0, 0);
}

static void on_built(GtkTextView *view, KilnBuilder *builder)
{
    const char *kernel = main_kernel(g_object_get_data(G_OBJECT(view), "followed-document"),
                                     kiln_builder_get_signature(builder));
    /* Only on a change: builds also follow typing, and the cursor is then the user's. */
    if (kernel && kernel != g_object_get_data(G_OBJECT(view), "followed-kernel"))
        scroll_to_kernel(view, kernel);
    g_object_set_data(G_OBJECT(view), "followed-kernel", (void *)kernel);
}

/* A lesson's experiments share a source, and each is about one kernel of it. */
static void on_replaced(GtkTextView *view, KilnDocument *document)
{
    const char *kernel = kiln_experiment_get(kiln_document_get_settings(document), "kernel");
    if (kiln_document_get_path(document))
        return; /* it may be a reload, which keeps the cursor */
    g_object_set_data(G_OBJECT(view), "followed-kernel", NULL);
    if (kernel)
        scroll_to_kernel(view, kernel);
}

void kiln_follow_variant(GtkTextView *view, KilnDocument *document, KilnBuilder *builder)
{
    g_object_set_data_full(G_OBJECT(view), "followed-document", g_object_ref(document),
                           g_object_unref);
    kiln_listen(builder, "built", on_built, view);
    g_signal_connect_object(document, "replaced", G_CALLBACK(on_replaced), view,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
