#include "Job/channel.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <time.h>

static int64_t milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

Channel channel_for_seconds(int socket, int seconds) {
    return (Channel){socket, milliseconds_now() + (int64_t)seconds * 1000};
}

static bool transfer(Channel channel, short direction, char *data, size_t size) {
    while (size) {
        ssize_t moved = direction == POLLIN
                            ? recv(channel.socket, data, size, MSG_DONTWAIT)
                            : send(channel.socket, data, size, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (moved > 0) {
            data += moved;
            size -= moved;
            continue;
        }
        int64_t time_left = channel.deadline - milliseconds_now();
        int error = moved == 0 ? EPIPE : errno == EAGAIN && time_left <= 0 ? ETIMEDOUT : errno;
        if (error != EAGAIN && error != EINTR) {
            errno = error;
            return false;
        }
        if (error == EAGAIN)
            poll(&(struct pollfd){.fd = channel.socket, .events = direction}, 1, time_left);
    }
    return true;
}

bool send_bytes(Channel channel, const void *data, size_t size) {
    return transfer(channel, POLLOUT, (char *)data, size);
}

bool receive_bytes(Channel channel, void *data, size_t size) {
    return transfer(channel, POLLIN, data, size);
}

static void pack_number(FILE *packed, size_t number) {
    fwrite(&number, sizeof number, 1, packed);
}

/* Which keeps every number aligned. */
static size_t padded(size_t size) {
    return roundup(size, sizeof(size_t));
}

static void pack_bytes(FILE *packed, const void *data, size_t size) {
    pack_number(packed, size);
    fwrite(size ? data : "", 1, size, packed);
    fwrite(&(size_t){0}, 1, padded(size) - size, packed);
}

static void pack_string(FILE *packed, const char *text) {
    pack_bytes(packed, text, text ? strlen(text) + 1 : 0);
}

static void pack_files(FILE *packed, const AmdilFile *files, size_t count) {
    pack_number(packed, count);
    for (size_t i = 0; i < count; i++) {
        pack_string(packed, files[i].name);
        pack_bytes(packed, files[i].data, files[i].size);
        pack_number(packed, files[i].language);
    }
}

void pack_job(FILE *packed, const AmdilJob *job) {
    pack_files(packed, job->inputs, job->input_count);
    pack_files(packed, job->headers, job->header_count);
    pack_string(packed, job->cpu);
    pack_string(packed, job->options);
    pack_number(packed, job->argument_count);
    for (size_t i = 0; i < job->argument_count; i++)
        pack_string(packed, job->arguments[i]);
    pack_number(packed, job->output);
}

static const void *unpack_bytes(const size_t **at, size_t *size) {
    *size = *(*at)++;
    const void *data = *at;
    *at = (const size_t *)((const char *)data + padded(*size));
    return data;
}

static const char *unpack_string(const size_t **at) {
    size_t size;
    const char *text = unpack_bytes(at, &size);
    return size ? text : NULL;
}

static const AmdilFile *unpack_files(Arena *arena, const size_t **at, size_t *count) {
    *count = *(*at)++;
    AmdilFile *files = ARENA_NEW(arena, AmdilFile, *count);
    for (size_t i = 0; i < *count; i++) {
        files[i].name = unpack_string(at);
        files[i].data = unpack_bytes(at, &files[i].size);
        files[i].language = *(*at)++;
    }
    return files;
}

const AmdilJob *unpack_job(Arena *arena, const void *packed) {
    const size_t *at = packed;
    AmdilJob *job = ARENA_NEW(arena, AmdilJob, 1);
    job->inputs = unpack_files(arena, &at, &job->input_count);
    job->headers = unpack_files(arena, &at, &job->header_count);
    job->cpu = unpack_string(&at);
    job->options = unpack_string(&at);
    job->argument_count = *at++;
    const char **arguments = ARENA_NEW(arena, const char *, job->argument_count);
    for (size_t i = 0; i < job->argument_count; i++)
        arguments[i] = unpack_string(&at);
    job->arguments = arguments;
    job->output = *at;
    return job;
}
