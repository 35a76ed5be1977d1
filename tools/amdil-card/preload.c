/* The library that amdil-card preloads. It hides /dev/dri, and puts one render node there whose
 * ioctls go to a virtual card. Each process has a card of its own. */
#undef _FORTIFY_SOURCE /* It would define `open` too. */

#include "Card/node.h"
#include "session.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xf86drm.h>

#define REPLACES __attribute__((visibility("default")))

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Session *session;
static CardNode *node;
static struct stat node_status;

/* ---- The node ---- */

static int open_file(int folder, const char *path, int flags, mode_t mode) {
    return (int)syscall(SYS_openat, folder, path, flags | O_LARGEFILE, mode);
}

static bool join_session(void) {
    const char *path = getenv(SESSION_VARIABLE);
    int file = session || !path ? -1 : open_file(AT_FDCWD, path, O_RDWR | O_CLOEXEC, 0);
    if (file >= 0) {
        void *mapped = mmap(NULL, sizeof *session, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        session = mapped == MAP_FAILED ? NULL : mapped;
        close(file);
    }
    return session;
}

static bool create_node(void) {
    if (!join_session()) {
        errno = ENODEV;
        return false;
    }
    CardOptions options = {.strict = session->strict,
                           .simulator = {.step_limit = session->step_limit,
                                         .lenient = session->lenient,
                                         .deviation = session->deviation}};
    if (*session->dump_path)
        options.dump = fopen(session->dump_path, "ae");
    if (options.dump || !*session->dump_path)
        node = amdil_open_node(&amdil_boards[session->board], options);
    return node && !fstat(amdil_node_file(node), &node_status);
}

static void take_lock(void) {
    pthread_mutex_lock(&lock);
}

static void drop_lock(void) {
    pthread_mutex_unlock(&lock);
}

/* A child would otherwise allocate from its parent's file, over its parent's next buffers. */
static void forget_node(void) {
    node = NULL;
    drop_lock();
}

__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(take_lock, drop_lock, forget_node);
}

static int open_node(int flags) {
    take_lock();
    int file = node || create_node()
                   ? fcntl(amdil_node_file(node), flags & O_CLOEXEC ? F_DUPFD_CLOEXEC : F_DUPFD, 0)
                   : -1;
    drop_lock();
    return file;
}

static bool is_node(int file) {
    struct stat status;
    return node && !fstat(file, &status) && status.st_dev == node_status.st_dev &&
           status.st_ino == node_status.st_ino;
}

static void report(const CardResult *result) {
    const SimResult *run = &result->run;
    session->dispatches += result->dispatches;
    session->draws += result->draws;
    session->cycles += run->stats.cycles;
    session->broken_precautions += run->stats.broken_precautions;
    if (session->warns && *run->first_precaution)
        fprintf(stderr, "amdil-card: warning: %s\n", run->first_precaution);
    if (run->error.status) {
        session->errors++;
        fprintf(stderr, "amdil-card: error: %s\n", run->error.message);
    }
}

/* ---- The C library ---- */

/* These have the names and the parameters of the functions that they replace.
 * NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier) */

static int open_at(int folder, const char *path, int flags, mode_t mode) {
    static const char hidden[] = "/dev/dri/";
    if (!path || strncmp(path, hidden, strlen(hidden)) != 0)
        return open_file(folder, path, flags, mode);
    if (!strcmp(path, NODE_PATH))
        return open_node(flags);
    errno = ENOENT;
    return -1;
}

static mode_t given_mode(int flags, va_list args) {
    return flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(args, mode_t) : 0;
}

REPLACES int openat(int folder, const char *path, int flags, ...) {
    va_list args;
    va_start(args, flags);
    mode_t mode = given_mode(flags, args);
    va_end(args);
    return open_at(folder, path, flags, mode);
}

REPLACES int open(const char *path, int flags, ...) {
    va_list args;
    va_start(args, flags);
    int file = open_at(AT_FDCWD, path, flags, given_mode(flags, args));
    va_end(args);
    return file;
}

REPLACES int __openat_2(int folder, const char *path, int flags) {
    return open_at(folder, path, flags, 0);
}

REPLACES int __open_2(const char *path, int flags) {
    return open_at(AT_FDCWD, path, flags, 0);
}

REPLACES int open64(const char *path, int flags, ...) __attribute__((alias("open")));
REPLACES int openat64(int folder, const char *path, int flags, ...)
    __attribute__((alias("openat")));
REPLACES int __open64_2(const char *path, int flags) __attribute__((alias("__open_2")));
REPLACES int __openat64_2(int folder, const char *path, int flags)
    __attribute__((alias("__openat_2")));

/* A real card may have been opened in a way that is not replaced here, or inherited. It then gets
 * no request. */
REPLACES int ioctl(int file, unsigned long request, ...) {
    va_list args;
    va_start(args, request);
    void *argument = va_arg(args, void *);
    va_end(args);
    if (_IOC_TYPE(request) != DRM_IOCTL_BASE)
        return (int)syscall(SYS_ioctl, file, request, argument);
    int error = ENOTTY;
    take_lock();
    if (is_node(file)) {
        CardResult result;
        error = amdil_node_ioctl(node, request, argument, &result);
        report(&result);
    }
    drop_lock();
    if (error)
        errno = error;
    return error ? -1 : 0;
}

/* ---- libdrm, which would look in /sys ---- */

/* drmFreeDevice frees it all at once. */
typedef struct {
    drmDevice device;
    char *nodes[DRM_NODE_MAX];
    drmPciBusInfo bus;
    drmPciDeviceInfo identity;
} Device;

static int describe_device(drmDevicePtr *described) {
    Device *made = calloc(1, sizeof *made);
    if (!made)
        return -ENOMEM;
    made->nodes[DRM_NODE_PRIMARY] = made->nodes[DRM_NODE_CONTROL] = "";
    made->nodes[DRM_NODE_RENDER] = NODE_PATH;
    made->bus.bus = 1;
    made->identity.vendor_id = ATI_VENDOR_ID;
    made->identity.device_id = amdil_boards[session->board].pci_id;
    made->device = (drmDevice){.nodes = made->nodes,
                               .available_nodes = 1 << DRM_NODE_RENDER,
                               .bustype = DRM_BUS_PCI,
                               .businfo.pci = &made->bus,
                               .deviceinfo.pci = &made->identity};
    *described = &made->device;
    return 0;
}

REPLACES int drmGetDevice(int file, drmDevicePtr *device) {
    take_lock();
    int status = is_node(file) ? describe_device(device) : -ENODEV;
    drop_lock();
    return status;
}

REPLACES int drmGetDevices(drmDevicePtr devices[], int room) {
    take_lock();
    int count = join_session();
    if (count && devices)
        count = room > 0 && !describe_device(devices);
    drop_lock();
    return count;
}

REPLACES int drmGetDevice2(int file, uint32_t flags, drmDevicePtr *device) {
    (void)flags;
    return drmGetDevice(file, device);
}

REPLACES int drmGetDevices2(uint32_t flags, drmDevicePtr devices[], int room) {
    (void)flags;
    return drmGetDevices(devices, room);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier) */
