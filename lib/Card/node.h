/* A radeon render node in front of a virtual card: the ioctls of Linux's driver. */
#ifndef AMDIL_CARD_NODE_H
#define AMDIL_CARD_NODE_H

#include "Card/card.h"

/* The description in the VERSION ioctl's answer, which tells the node from a real one. */
#define CARD_NODE_DESCRIPTION "AMDIL virtual card"

/* One thread at a time may use it. */
typedef struct CardNode CardNode;

/* Null, with errno set, on failure. */
CardNode *amdil_open_node(const Board *board, CardOptions options);
void amdil_close_node(CardNode *node);

/* The file that holds the buffers, to be mapped at the offsets that GEM_MMAP gives. */
int amdil_node_file(const CardNode *node);

/* Returns 0 or an errno. `result` is that of a submission, and has an error too for a request that
 * Linux would answer and the node does not. */
int amdil_node_ioctl(CardNode *node, unsigned long request, void *argument, CardResult *result);

#endif
