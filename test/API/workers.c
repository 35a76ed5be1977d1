/* A worker's life: when it is kept, what it sees, and each way in which it ends. */
#include "host.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

/* It takes clang many seconds, in which its memory grows. No case lets it finish. */
static const char slow[] = "constant char a[] = {[1 ... 16000000] = 1};";

static void *compile_slowly(void *in_log) {
    expect_end(slow, NULL, AMDIL_ERROR_INPUT, in_log);
    return NULL;
}

static void wait_until_busy(pid_t worker) {
    WAIT_UNTIL(status_of(worker, "RssAnon:") > 64 << 10);
}

static void *compile_once(void *unused) {
    expect_object();
    return unused;
}

static void is_kept_after_errors_and_after_its_thread(void) {
    pthread_join(start_thread(compile_once, NULL), NULL);
    pid_t worker = only_child();
    expect_end("?", NULL, AMDIL_ERROR_INPUT, "k.cl:1:1: error");
    expect_object();
    EXPECT(only_child() == worker);
}

static void gives_what_the_host_would(void) {
    static const char source[] = "#warning once\n" KERNEL("*p = sin((float)x);");
    const AmdilResult *here = compile_source(source, "-in-process");
    const AmdilResult *alone = compile_source(source, "-isolate");
    EXPECT(children_of(getpid()).count == 0);
    const AmdilResult *results[] = {alone, compile_source(source, NULL),
                                    compile_source(source, NULL)};
    for (int i = 0; i < 3; i++) {
        const AmdilResult *there = results[i];
        EXPECT(there->status == AMDIL_OK && there->kernel_count == 1 && there->size == here->size);
        EXPECT(!memcmp(there->data, here->data, here->size) && !strcmp(there->log, here->log));
    }
}

static void is_needed_only_for_llvm_or_isolation(void) {
    const AmdilResult *object = compile_source(TINY, "-isolate");
    AmdilFile file = {"k.o", object->data, object->size, AMDIL_LANGUAGE_OBJECT};
    AmdilJob job = {.inputs = &file, .input_count = 1, .options = "-isolate"};
    EXPECT(amdil_compile(&job)->kernel_count == 1);
    expect_end(TINY, "-in-process", AMDIL_OK, "");

    EXPECT(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0}) == 0);
    EXPECT(amdil_compile(&job)->status == AMDIL_ERROR_JOB);
    job.options = NULL;
    EXPECT(amdil_compile(&job)->kernel_count == 1);
    expect_end(TINY, NULL, AMDIL_ERROR_JOB, "amdil-worker: Too many open files");
    expect_end(TINY, "-in-process", AMDIL_OK, "");
}

static void sees_the_present_folder(void) {
    static const char source[] = "#include \"here.h\"";
    expect_end(source, NULL, AMDIL_ERROR_INPUT, "'here.h' file not found");
    EXPECT(mkdir("folder", 0700) == 0 && chdir("folder") == 0);
    EXPECT(close(creat("here.h", 0600)) == 0);
    expect_end(source, NULL, AMDIL_OK, "");
    only_child();
}

/* The dynamic loader only warns about the absent library. */
static void sees_the_present_environment(void) {
    expect_object();
    setenv("LD_PRELOAD", "./failing.so ./absent.so", true);
    expect_end(TINY, NULL, AMDIL_ERROR_INPUT, "bad machine code");
    setenv("AMDIL_VERIFY", "0", true);
    expect_object();
}

static void sees_the_present_limit_on_memory(void) {
    static const char large[] =
        "enum { N = 2000000000 }; constant char a[] = {[N] = 1};" KERNEL("*p = a[x];");
    expect_object();
    EXPECT(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}) == 0);
    expect_end(large, NULL, AMDIL_ERROR_INPUT, "k.cl up to line 1 exceeds the limit on memory");
    expect_object();
}

static void has_only_its_socket(void) {
    EXPECT(dup(STDERR_FILENO) >= 0);
    expect_object();
    pid_t worker = only_child();
    WAIT_UNTIL(count_entries("/proc/%d/fd", worker) == 1);
}

static void dies_with(int number, const char *in_log) {
    expect_object();
    pid_t busy = only_child();
    pthread_t thread = start_thread(compile_slowly, (void *)in_log);
    wait_until_busy(busy);
    expect_end(TINY, "-isolate", AMDIL_OK, "");
    expect_object(); /* Other jobs need not wait. */
    kill(busy, number);
    pthread_join(thread, NULL);
    WAIT_UNTIL(children_of(getpid()).count == 1);
}

static void gives_an_error_if_it_dies(void) {
    dies_with(SIGKILL, "the compiler's process was killed: Killed");
    dies_with(SIGSEGV, " crashed the compiler");
}

static void is_replaced_if_it_dies_idle(void) {
    for (int i = 0; i < 8; i++) {
        expect_object();
        kill(only_child(), i % 2 ? SIGKILL : SIGSEGV);
        expect_object();
        WAIT_UNTIL(children_of(getpid()).count == 1);
    }
}

static void is_retired_when_it_has_grown(void) {
    static const char large[] = "@g = global <80000000 x i32> splat (i32 7)";
    expect_object();
    pid_t worker = only_child();
    AmdilFile file = {"large.ll", large, strlen(large), AMDIL_LANGUAGE_LLVM};
    EXPECT(amdil_compile(&(AmdilJob){.inputs = &file, .input_count = 1})->status == AMDIL_OK);
    expect_object();
    EXPECT(only_child() != worker);
}

static void ends_without_a_trace_when_idle(void) {
    unsigned descriptors = count_entries("/proc/%d/fd", getpid());
    expect_object();
    WAIT_UNTIL(children_of(getpid()).count == 0 && count_entries("/proc/%d/task", getpid()) == 1);
    EXPECT(count_entries("/proc/%d/fd", getpid()) == descriptors);
    expect_object();
}

static void become_busy(void) {
    expect_object();
    start_thread(compile_slowly, "");
    wait_until_busy(only_child());
}

static void be_killed_while_busy(void) {
    become_busy();
    raise(SIGKILL);
}

static void exec_while_busy(void) {
    become_busy();
    execlp("true", "true", NULL);
}

static void does_not_outlive_its_host(void) {
    EXPECT(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
    expect_success(start_case(expect_object));
    EXPECT(children_of(getpid()).count == 0);

    void (*hosts[])(void) = {become_busy, be_killed_while_busy, exec_while_busy};
    for (int i = 0, status; i < 3; i++) {
        EXPECT(waitpid(start_case(hosts[i]), &status, 0) > 0 && WEXITSTATUS(status) == 0);
        EXPECT(wait(&status) > 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    }
}

int main(void) {
    pid_t idle = start_case(ends_without_a_trace_when_idle);
    expect_success(start_case(is_kept_after_errors_and_after_its_thread));
    expect_success(start_case(gives_what_the_host_would));
    expect_success(start_case(is_needed_only_for_llvm_or_isolation));
    expect_success(start_case(sees_the_present_folder));
    expect_success(start_case(sees_the_present_environment));
    expect_success(start_case(sees_the_present_limit_on_memory));
    expect_success(start_case(has_only_its_socket));
    expect_success(start_case(gives_an_error_if_it_dies));
    expect_success(start_case(is_replaced_if_it_dies_idle));
    expect_success(start_case(is_retired_when_it_has_grown));
    expect_success(start_case(does_not_outlive_its_host));
    expect_success(idle);
    return 0;
}
