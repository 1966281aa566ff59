/* Preloaded, this hides the folder KILN_TEST_HIDDEN from a worker, as if that ran on another
 * machine, and leaves a file of that name with ".hidden" after it as proof. */
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <unistd.h>

static bool write_text(const char *path, const char *text)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    const bool ok = file >= 0 && write(file, text, strlen(text)) >= 0;
    return close(file) == 0 && ok;
}

static bool map_to_itself(const char *map, unsigned id)
{
    char line[64];
    (void)snprintf(line, sizeof line, "%u %u 1", id, id);
    return write_text(map, line);
}

__attribute__((constructor)) static void hide(int argc, char **argv)
{
    const char *folder = getenv("KILN_TEST_HIDDEN");
    if (!folder || argc != 2 || strcmp(argv[1], "--worker") != 0)
        return;
    char proof[PATH_MAX];
    (void)snprintf(proof, sizeof proof, "%s.hidden", folder);
    const uid_t user = getuid();
    const gid_t group = getgid();
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0 || !map_to_itself("/proc/self/uid_map", user) ||
        !write_text("/proc/self/setgroups", "deny") ||
        !map_to_itself("/proc/self/gid_map", group) ||
        mount("none", folder, "tmpfs", MS_RDONLY, NULL) != 0 || chdir("/") != 0 ||
        !write_text(proof, "")) {
        perror("Hiding the folder needs user namespaces");
        abort();
    }
}
