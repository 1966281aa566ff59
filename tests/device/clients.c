/* Clients of one process agree on the devices, even when a driver changes between their listings.
 */
#include "tests/support/assertions.h"
#include "tests/support/remove_tree.h"
#include "workbench/client/client.h"
#include "workbench/server/worker.h"

static kiln_client *client_with_vendors(const char *folder)
{
    return kiln_client_new_in(g_environ_setenv(g_get_environ(), "OCL_ICD_VENDORS", folder, TRUE));
}

static char *write_file(const char *folder, const char *name, const char *bytes, gssize length)
{
    char *path = g_build_filename(folder, name, NULL);
    g_assert_true(g_file_set_contents(path, bytes, length, NULL));
    return path;
}

static char *copy_mock_driver(const char *folder, const char *name)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    g_assert_true(g_file_get_contents(g_getenv("KILN_MOCK_DRIVER"), &bytes, &length, NULL));
    return write_file(folder, name, bytes, (gssize)length);
}

static void test_a_driver_stays_left_out(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *broken = copy_mock_driver(folder, "crash-listing.so");
    g_autofree char *mended = copy_mock_driver(folder, "amd-gpu.so");
    g_free(write_file(folder, "pocl.icd", "libpocl.so.2", -1));
    g_free(write_file(folder, "mock.icd", broken, -1));
    g_autoptr(kiln_client) first = client_with_vendors(folder);
    g_assert_cmpuint(kiln_client_devices(first, NULL, NULL)->device_count, ==, 1);

    g_free(write_file(folder, "mock.icd", mended, -1)); /* as a GPU, it would now be 0:0 */
    g_autoptr(kiln_client) second = client_with_vendors(folder);
    g_autoptr(kiln_experiment) experiment = EXPERIMENT("sample", "hello", "device", "0:0");
    g_autoptr(kiln_result) result = kiln_client_run(second, experiment, NULL, NULL);
    assert_status(result, KILN_VERIFIED);
    assert_contains(kiln_client_left_out(second), "mock.icd");
    remove_tree(folder);
}

static void test_a_new_client_finds_the_first_driver(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autoptr(kiln_client) first = client_with_vendors(folder);
    g_assert_cmpuint(kiln_client_devices(first, NULL, NULL)->device_count, ==, 0);

    g_free(write_file(folder, "pocl.icd", "libpocl.so.2", -1));
    g_autoptr(kiln_client) second = client_with_vendors(folder);
    g_assert_cmpuint(kiln_client_devices(second, NULL, NULL)->device_count, ==, 1);
    remove_tree(folder);
}

int main(int argc, char **argv)
{
    kiln_worker_take_over(argc, argv);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/clients/a-driver-stays-left-out", test_a_driver_stays_left_out);
    g_test_add_func("/clients/a-new-client-finds-the-first-driver",
                    test_a_new_client_finds_the_first_driver);
    return g_test_run();
}
