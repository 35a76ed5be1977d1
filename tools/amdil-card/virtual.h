/* Tells a program that links no libdrm whether it runs under amdil-card. */
#ifndef AMDIL_CARD_VIRTUAL_H
#define AMDIL_CARD_VIRTUAL_H

#include "Card/node.h"
#include "session.h"

#include <dlfcn.h>
#include <drm.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Null if the only node has said that it is virtual. Without the library, it opens nothing. */
static inline const char *why_not_virtual(void) {
    char description[64] = "";
    struct drm_version version = {.desc = description, .desc_len = sizeof description - 1};
    if (!dlsym(RTLD_DEFAULT, "drmGetDevices2"))
        return "the card's library was not loaded";
    int file = open(NODE_PATH, O_RDWR | O_CLOEXEC);
    if (file >= 0) {
        ioctl(file, DRM_IOCTL_VERSION, &version);
        close(file);
    }
    return strcmp(description, CARD_NODE_DESCRIPTION) ? NODE_PATH " is not the virtual card" : NULL;
}

#endif
