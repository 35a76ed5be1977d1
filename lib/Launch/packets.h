/* What the parts of the encoder share. */
#ifndef AMDIL_LAUNCH_PACKETS_H
#define AMDIL_LAUNCH_PACKETS_H

#include "Launch/stream.h"

/* A pointer and a count, as two arguments. */
#define WORDS(...) (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

/* Draws and dispatches each have their own copy of all but the configuration registers. */
typedef enum { FOR_GRAPHICS, FOR_COMPUTE } ShaderType;

static inline bool is_cayman(const Stream *stream) {
    return stream->target.chip->family == AMDIL_FAMILY_CAYMAN;
}

void amdil_put_packet(Stream *stream, ShaderType type, uint32_t opcode, const uint32_t *body,
                      size_t count);
void amdil_put_event(Stream *stream, uint32_t event, uint32_t index);
/* Sets consecutive registers, for dispatches. */
void amdil_put_registers(Stream *stream, uint32_t address, const uint32_t *values, size_t count);
#define SET(stream, name, ...) amdil_put_registers(stream, REG_##name, WORDS(__VA_ARGS__))
/* Names the buffer for the next address in the last packet. */
void amdil_put_relocation(Stream *stream, Region region);

/* Waits for all earlier work, and empties the caches. */
void amdil_settle(Stream *stream);
/* What follows a dispatch, before amdil_settle. */
void amdil_put_dispatch_end(Stream *stream);

void amdil_put_constant_buffer(Stream *stream, uint32_t number, Region region);
void amdil_put_bindings(Stream *stream, const AmdilDispatch *dispatch,
                        const DispatchRegions *regions);

#endif
