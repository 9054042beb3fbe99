/* No game module, but a library to preload: a disk that a test can stop. Writes to files wait while
 * there is a file `writes-wait` in the current folder, and syncs while there is a `syncs-wait`. */
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define INTERPOSED __attribute__((visibility("default")))

static void wait_for(const char *gate) {
    while (access(gate, F_OK) == 0)
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

INTERPOSED ssize_t write(int file, const void *bytes, size_t size) {
    struct stat status;
    if (file > STDERR_FILENO && fstat(file, &status) == 0 && S_ISREG(status.st_mode))
        wait_for("writes-wait");
    return writev(file, &(struct iovec){(void *)bytes, size}, 1);
}

INTERPOSED int fdatasync(int file) {
    wait_for("syncs-wait");
    return fsync(file);
}
