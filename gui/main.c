#include "gui/application.h"
#include "workbench/server/worker.h"

int main(int argc, char **argv)
{
    kiln_worker_take_over(argc, argv);
    g_set_application_name("Kiln");
    g_autoptr(AdwApplication) application = kiln_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
