/* Hosts that do awkward things come to no harm, and still get their objects. */
#include "host.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fenv.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>

static void build_in_each_way(void) {
    expect_object();
    expect_end(KERNEL("*p = ;"), NULL, AMDIL_ERROR_INPUT, "expected expression");
    expect_end(KERNEL("*(global int4 *)p = (int4)(*(global void *)p);"), NULL, AMDIL_ERROR_INPUT,
               "error: ");
    expect_end(TINY, "-isolate", AMDIL_OK, "");
    expect_object();
}

/* OpenBLAS's handler waits for its threads, for ever if another thread is giving them work. */
static void has_fork_handlers(void) {
    pthread_atfork(abort, abort, abort);
    build_in_each_way();
}

static void has_no_llvm(void) {
    build_in_each_way();
    EXPECT(!dlopen(LLVM_LIBRARY, RTLD_LAZY | RTLD_NOLOAD));
    expect_end(TINY, "-in-process", AMDIL_OK, "");
    EXPECT(dlopen(LLVM_LIBRARY, RTLD_LAZY | RTLD_NOLOAD));
}

/* After a fork, the next write to each page would fault. */
static void has_a_large_heap(void) {
    enum { PAGES = 16384 };
    size_t size = PAGES * (size_t)getpagesize();
    char *heap = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(heap != MAP_FAILED);
    madvise(heap, size, MADV_NOHUGEPAGE);
    memset(heap, 1, size);
    build_in_each_way();
    struct rusage before, after;
    getrusage(RUSAGE_SELF, &before);
    memset(heap, 2, size);
    getrusage(RUSAGE_SELF, &after);
    EXPECT(after.ru_minflt - before.ru_minflt < PAGES / 4);
}

static atomic_bool is_over;

static void *hold_locks(void *unused) {
    while (!is_over) {
        void *library = dlopen("libz.so.1", RTLD_NOW);
        EXPECT(library && dlclose(library) == 0);
        localtime_r(&(time_t){0}, &(struct tm){0});
    }
    return unused;
}

static void *keep_building(void *unused) {
    while (!is_over)
        build_in_each_way();
    return unused;
}

static void holds_locks_on_another_thread(void) {
    pthread_t thread = start_thread(hold_locks, NULL);
    for (int i = 0; i < 3; i++)
        build_in_each_way();
    is_over = true;
    pthread_join(thread, NULL);
}

static unsigned descriptors_at_start;

static void get_own_worker(void) {
    EXPECT(count_entries("/proc/%d/fd", getpid()) == descriptors_at_start);
    expect_object();
    only_child();
}

static void forks_between_and_during_builds(void) {
    descriptors_at_start = count_entries("/proc/%d/fd", getpid());
    expect_object();
    pid_t worker = only_child();
    expect_success(start_case(get_own_worker));
    expect_object();
    EXPECT(only_child() == worker);

    pthread_t thread = start_thread(keep_building, NULL);
    for (int i = 0; i < 10; i++)
        expect_success(start_case(get_own_worker));
    is_over = true;
    pthread_join(thread, NULL);
}

static void starts_other_programs(void) {
    closefrom(STDERR_FILENO + 1);
    expect_object();
    /* NOLINTNEXTLINE(bugprone-command-processor): unlike fork, it runs no handlers. */
    EXPECT(system("test ! -e /proc/$$/fd/3 -a ! -e /proc/$$/fd/4 -a ! -e /proc/$$/fd/5") == 0);
}

static void ignores_its_children(void) {
    signal(SIGCHLD, SIG_IGN);
    build_in_each_way();
}

static void reap_all(int number) {
    while (waitpid(-1, NULL, WNOHANG) > 0)
        (void)number;
}

/* Neither handler restarts the calls that it interrupts. */
static void reaps_all_children_and_has_a_timer(void) {
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = reap_all}, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = reap_all}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
    build_in_each_way();
}

static void survives_ctrl_c(void) {
    EXPECT(setpgid(0, 0) == 0);
    signal(SIGINT, SIG_IGN);
    expect_object();
    pid_t worker = only_child();
    kill(-getpid(), SIGINT);
    expect_object();
    EXPECT(only_child() == worker);
}

static void reuses_the_sockets_number(void) {
    closefrom(STDERR_FILENO + 1);
    expect_object();
    int file = memfd_create("own", 0), number = STDERR_FILENO + 1;
    struct stat own;
    while (fstat(number, &own) != 0 || !S_ISSOCK(own.st_mode))
        EXPECT(++number < 10);
    EXPECT(dup2(file, number) == number);
    build_in_each_way();
    EXPECT(fstat(number, &own) == 0 && S_ISREG(own.st_mode) && own.st_size == 0);
}

static void has_closed_all_descriptors(void) {
    expect_object();
    closefrom(0);
    build_in_each_way();
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        EXPECT(fcntl(stream, F_GETFD) < 0);
}

static void *build_while_cancelled(void *has_built) {
    pthread_cancel(pthread_self());
    build_in_each_way();
    *(bool *)has_built = true;
    pthread_testcancel();
    return NULL;
}

static void cancels_a_thread_with_a_small_stack(void) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    EXPECT(pthread_attr_setstacksize(&small, 32 << 10) == 0);
    pthread_t thread;
    bool has_built = false;
    void *end;
    EXPECT(pthread_create(&thread, &small, build_while_cancelled, &has_built) == 0);
    EXPECT(pthread_join(thread, &end) == 0 && end == PTHREAD_CANCELED && has_built);
}

static void keeps_its_rounding_mode(void) {
    fesetround(FE_UPWARD);
    build_in_each_way();
    EXPECT(fegetround() == FE_UPWARD);
}

int main(void) {
    expect_success(start_case(has_fork_handlers));
    expect_success(start_case(has_no_llvm));
    expect_success(start_case(has_a_large_heap));
    expect_success(start_case(holds_locks_on_another_thread));
    expect_success(start_case(forks_between_and_during_builds));
    expect_success(start_case(starts_other_programs));
    expect_success(start_case(ignores_its_children));
    expect_success(start_case(reaps_all_children_and_has_a_timer));
    expect_success(start_case(survives_ctrl_c));
    expect_success(start_case(reuses_the_sockets_number));
    expect_success(start_case(has_closed_all_descriptors));
    expect_success(start_case(cancels_a_thread_with_a_small_stack));
    expect_success(start_case(keeps_its_rounding_mode));
    return 0;
}
