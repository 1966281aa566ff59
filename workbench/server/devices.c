#include "workbench/server/devices.h"

#include "base/error.h"
#include "workbench/cleanup.h"
#include "workbench/result/json.h"

#include <dlfcn.h>

/* As the OpenCL loader does it, which keeps the reason for a failure to itself. */
static bool load_driver(const char *library, kiln_error *error)
{
    void *driver = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    if (!driver)
        return kiln_fail(error, KILN_NO_DEVICE, "Its library cannot be loaded: %s.", dlerror());
    return dlsym(driver, "clGetExtensionFunctionAddress") ||
           kiln_fail(error, KILN_NO_DEVICE, "Its library, %s, is not an OpenCL driver.", library);
}

void kiln_devices_answer(const kiln_pipes *pipes, const kiln_message *request)
{
    kiln_error error;
    if (request->length > 0 && !load_driver(request->data, &error)) {
        kiln_pipes_send_failure(pipes, &error);
        return;
    }
    kiln_device_list *list = kiln_must(kiln_device_list_new(NULL));
    g_autofree char *json = kiln_devices_to_json(list);
    kiln_pipes_send(pipes, KILN_MESSAGE_DEVICES, 0, json, strlen(json));
    kiln_device_list_free(list);
}
