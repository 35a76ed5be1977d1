/* Starts, keeps and ends workers, whatever the host does to its descriptors, signals and children.
 *
 * Each worker has a thread in the host, its keeper, which starts it and then only waits for its
 * end. So a worker that ends while idle leaves no zombie. And Linux sends the signal of
 * PR_SET_PDEATHSIG when the thread that started a process ends, which for a keeper means that the
 * host has exited, been killed or called exec. */
#include "Client/workers.h"
#include "Support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/queue.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct Worker {
    LIST_ENTRY(Worker) link;
    pid_t host; /* Another process has this record only after a fork that ran no handlers. */
    bool is_idle;
    pid_t process; /* Zero once it has ended. */
    int status;    /* As from waitpid. */
    pthread_t keeper;
    int socket;
    struct stat socket_file;
    int printed; /* Its standard output and error while it starts, and then -1. */
    char *surroundings;
};

/* For the list, and for each worker's `is_idle` and `process`. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, Worker) workers;

/* What a new worker would inherit that can change a job's outcome, as text; null without memory. */
static char *describe_surroundings(void) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    struct stat folder = {0}, root = {0};
    struct rlimit memory = {0};
    fstatat(AT_FDCWD, "", &folder, AT_EMPTY_PATH);
    stat("/", &root);
    getrlimit(RLIMIT_AS, &memory);
    uintmax_t numbers[] = {folder.st_dev,   folder.st_ino, root.st_dev, root.st_ino,
                           memory.rlim_cur, geteuid(),     getegid()};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        fprintf(stream, "%ju ", numbers[i]);
    gid_t groups[256];
    for (int i = getgroups(sizeof groups / sizeof *groups, groups); i > 0; i--)
        fprintf(stream, "%u ", groups[i - 1]);
    for (char **variable = environ; variable && *variable; variable++)
        fprintf(stream, "%zu:%s", strlen(*variable), *variable);
    bool is_whole = !ferror(stream);
    if (fclose(stream) == 0 && is_whole)
        return text;
    free(text);
    return NULL;
}

/* The host may have closed the socket, and opened something else that got its number. */
static bool still_has_socket(const Worker *worker) {
    struct stat file;
    return fstat(worker->socket, &file) == 0 && file.st_dev == worker->socket_file.st_dev &&
           file.st_ino == worker->socket_file.st_ino;
}

/* Needs the lock. */
static void forget(Worker *worker) {
    LIST_REMOVE(worker, link);
    if (still_has_socket(worker))
        close(worker->socket);
    if (worker->printed >= 0)
        close(worker->printed);
    free(worker->surroundings);
    free(worker);
}

typedef struct {
    Worker *worker;
    const char *program;
    int its_socket, error;
    sem_t is_done;
} Start;

static void *run_keeper(void *opaque) {
    Start *start = opaque;
    Worker *worker = start->worker;
    int streams[] = {start->its_socket, worker->printed, worker->printed};
    pid_t process = 0;
    int error = start_process(&process, (char *[]){(char *)start->program, NULL}, streams, 3);
    worker->process = error ? 0 : process;
    start->error = error;
    sem_post(&start->is_done);
    if (error)
        return NULL;

    /* The zombie holds its number until the lock is ours, so `end_worker` kills nothing else. If
     * the host reaps it or ignores SIGCHLD, the wait fails, but no sooner than the worker ends. */
    siginfo_t unused;
    bool is_zombie = TEMP_FAILURE_RETRY(waitid(P_PID, process, &unused, WEXITED | WNOWAIT)) == 0;
    pthread_mutex_lock(&lock);
    if (is_zombie)
        waitpid(process, &worker->status, WNOHANG);
    worker->process = 0;
    if (worker->is_idle) {
        pthread_detach(pthread_self());
        forget(worker);
    }
    pthread_mutex_unlock(&lock);
    return NULL;
}

/* Returns an errno. The keeper blocks all signals, which are for the host's own threads. */
static int start_keeper(Worker *worker, const char *program, int its_socket) {
    Start start = {.worker = worker, .program = program, .its_socket = its_socket};
    sem_init(&start.is_done, 0, 0);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int error = pthread_create(&worker->keeper, NULL, run_keeper, &start);
    if (!error) {
        TEMP_FAILURE_RETRY(sem_wait(&start.is_done));
        error = start.error;
        if (error)
            pthread_join(worker->keeper, NULL);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    sem_destroy(&start.is_done);
    return error;
}

/* A host that has closed a standard stream may still print to it, or reopen it. */
static int above_standard_streams(int file) {
    if (file < 0 || file > STDERR_FILENO)
        return file;
    int moved = fcntl(file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(file);
    return moved;
}

/* Returns an errno. It needs the lock, so that no fork copies the worker's end of the socket. */
static int connect_and_start(Worker *worker, const char *program) {
    worker->printed = above_standard_streams(memfd_create("amdil-worker", MFD_CLOEXEC));
    int ends[2];
    if (worker->printed < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    worker->socket = above_standard_streams(ends[0]);
    int its_socket = above_standard_streams(ends[1]);
    bool is_open = fstat(worker->socket, &worker->socket_file) == 0 && its_socket >= 0;
    int error = is_open ? start_keeper(worker, program, its_socket) : EMFILE;
    close(its_socket);
    return error;
}

Worker *start_worker(const char *program) {
    Worker *worker = malloc(sizeof *worker);
    if (!worker)
        return NULL;
    *worker = (Worker){
        .host = getpid(), .socket = -1, .printed = -1, .surroundings = describe_surroundings()};
    pthread_mutex_lock(&lock);
    LIST_INSERT_HEAD(&workers, worker, link);
    int error = worker->surroundings ? connect_and_start(worker, program) : ENOMEM;
    if (error)
        forget(worker);
    pthread_mutex_unlock(&lock);
    errno = error;
    return error ? NULL : worker;
}

void collect_printed(Worker *worker, char *text, size_t size) {
    ssize_t length = pread(worker->printed, text, size - 1, 0);
    text[length > 0 ? length - (text[length - 1] == '\n') : 0] = 0;
    pthread_mutex_lock(&lock);
    close(worker->printed);
    worker->printed = -1;
    pthread_mutex_unlock(&lock);
}

/* Always the newest, so that those that a burst of jobs has left over come to their end. */
static Worker *take_any_idle_worker(void) {
    pthread_mutex_lock(&lock);
    Worker *worker = LIST_FIRST(&workers);
    while (worker && !(worker->is_idle && worker->host == getpid()))
        worker = LIST_NEXT(worker, link);
    if (worker)
        worker->is_idle = false;
    pthread_mutex_unlock(&lock);
    return worker;
}

Worker *take_idle_worker(void) {
    char *surroundings = describe_surroundings();
    Worker *worker;
    while ((worker = take_any_idle_worker()) &&
           !(surroundings && strcmp(surroundings, worker->surroundings) == 0 &&
             still_has_socket(worker)))
        end_worker(worker);
    free(surroundings);
    return worker;
}

int socket_of(const Worker *worker) {
    return worker->socket;
}

void keep_worker(Worker *worker) {
    pthread_mutex_lock(&lock);
    bool is_alive = worker->is_idle = worker->process != 0;
    pthread_mutex_unlock(&lock);
    if (!is_alive)
        end_worker(worker);
}

int end_worker(Worker *worker) {
    pthread_mutex_lock(&lock);
    /* A host that has changed its user may not kill, but the end of input stops an idle worker. */
    if (worker->process && kill(worker->process, SIGKILL) != 0 && still_has_socket(worker))
        shutdown(worker->socket, SHUT_RDWR);
    pthread_mutex_unlock(&lock);
    pthread_join(worker->keeper, NULL);
    int status = worker->status;
    pthread_mutex_lock(&lock);
    forget(worker);
    pthread_mutex_unlock(&lock);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static void before_fork(void) {
    pthread_mutex_lock(&lock);
}

static void after_fork_in_parent(void) {
    pthread_mutex_unlock(&lock);
}

/* The workers stay the parent's. */
static void after_fork_in_child(void) {
    while (!LIST_EMPTY(&workers))
        forget(LIST_FIRST(&workers));
    pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void prepare_for_forks(void) {
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

/* They would be killed anyway, but this leaves no orphan, and adds their processor time to the
 * host's. The lock is only tried, as a signal handler may have called exit while it was held. */
__attribute__((destructor)) static void end_idle_workers(void) {
    if (pthread_mutex_trylock(&lock) != 0)
        return;
    pthread_mutex_unlock(&lock);
    for (Worker *worker; (worker = take_any_idle_worker());)
        end_worker(worker);
}
