/* Keeps the test programs from a real card. */
#ifndef AMDIL_TEST_OPENCL_VIRTUAL_H
#define AMDIL_TEST_OPENCL_VIRTUAL_H

#include "Card/node.h"

#include <drm.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define VIRTUAL_NODE "/dev/dri/renderD128"

/* amdil-card hides every other node. */
static inline void require_virtual_card(void) {
    char description[64] = "";
    struct drm_version version = {.desc = description, .desc_len = sizeof description - 1};
    int file = open(VIRTUAL_NODE, O_RDWR | O_CLOEXEC);
    if (file < 0 || ioctl(file, DRM_IOCTL_VERSION, &version) ||
        strcmp(description, CARD_NODE_DESCRIPTION) != 0) {
        fputs("the tests use a card only under amdil-card\n", stderr);
        exit(EXIT_FAILURE);
    }
    close(file);
}

#endif
