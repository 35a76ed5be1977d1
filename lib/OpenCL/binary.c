/* Stores and loads program binaries. */
#include "binary.h"

#include "binary_header.h"

#include <stdlib.h>
#include <string.h>

Bytes object_to_run(const Binary *executable) {
    return executable->upstream.size ? executable->upstream : executable->code;
}

void free_binary(Binary *binary) {
    free(binary->code.data);
    free(binary->upstream.data);
    if (binary->description)
        amdil_free_result(binary->description);
    *binary = (Binary){0};
}

static cl_int copy_bytes(Bytes *bytes, const void *data, size_t size) {
    *bytes = (Bytes){duplicate(data, size), size};
    return bytes->data ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_int adopt_result(Binary *binary, cl_program_binary_type type, const AmdilResult *result) {
    binary->type = type;
    cl_int status = copy_bytes(&binary->code, result->data, result->size);
    if (type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
        binary->description = result;
    else
        amdil_free_result(result);
    return status;
}

size_t stored_size(const Binary *binary) {
    return binary->type ? sizeof(BinaryHeader) + binary->code.size + binary->upstream.size : 0;
}

void store_binary(const Binary *binary, cl_device_id device, unsigned char *stored) {
    unsigned char *body = stored + sizeof(BinaryHeader);
    memcpy(body, binary->code.data, binary->code.size);
    if (binary->upstream.size)
        memcpy(body + binary->code.size, binary->upstream.data, binary->upstream.size);
    BinaryHeader header = binary_header(binary->type, device->limits.chip, binary->code.size,
                                        binary->upstream.size, body);
    memcpy(stored, &header, sizeof header);
}

static cl_int load_executable(Binary *binary, cl_device_id device, const void *code, size_t size) {
    AmdilFile object = {"binary", code, size, AMDIL_LANGUAGE_OBJECT};
    const AmdilResult *result = amdil_compile(
        &(AmdilJob){.inputs = &object, .input_count = 1, .cpu = device->limits.chip->name});
    if (result->status == AMDIL_OK)
        return adopt_result(binary, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, result);
    bool out_of_memory = result->status == AMDIL_ERROR_MEMORY;
    amdil_free_result(result);
    return out_of_memory ? CL_OUT_OF_HOST_MEMORY : CL_INVALID_BINARY;
}

static bool has_magic(const unsigned char *bytes, size_t size, const char magic[static 4]) {
    return size >= 4 && memcmp(bytes, magic, 4) == 0;
}

/* Bitcode, bare or in its wrapper. */
static bool is_spir(const unsigned char *bytes, size_t size) {
    return has_magic(bytes, size, "BC\xc0\xde") || has_magic(bytes, size, "\xde\xc0\x17\x0b");
}

cl_int load_binary(Binary *binary, cl_device_id device, const unsigned char *stored, size_t size) {
    if (is_spir(stored, size)) {
        binary->type = CL_PROGRAM_BINARY_TYPE_INTERMEDIATE;
        return copy_bytes(&binary->code, stored, size);
    }
    if (has_magic(stored, size, "\177ELF"))
        return load_executable(binary, device, stored, size);
    BinaryHeader header;
    if (size < sizeof header)
        return CL_INVALID_BINARY;
    memcpy(&header, stored, sizeof header);
    if (size - sizeof header != (size_t)header.code_size + header.upstream_size)
        return CL_INVALID_BINARY;
    const unsigned char *body = stored + sizeof header;
    BinaryHeader expected = binary_header(header.type, device->limits.chip, header.code_size,
                                          header.upstream_size, body);
    if (memcmp(&header, &expected, sizeof header) != 0)
        return CL_INVALID_BINARY;

    switch (header.type) {
    case CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT:
    case CL_PROGRAM_BINARY_TYPE_INTERMEDIATE:
    case CL_PROGRAM_BINARY_TYPE_LIBRARY:
        binary->type = header.type;
        return copy_bytes(&binary->code, body, header.code_size);
    case CL_PROGRAM_BINARY_TYPE_EXECUTABLE:
        if (!header.upstream_size == (device->codegen == CODEGEN_R600))
            return CL_INVALID_BINARY;
        TRY(load_executable(binary, device, body, header.code_size));
        return copy_bytes(&binary->upstream, body + header.code_size, header.upstream_size);
    default: return CL_INVALID_BINARY;
    }
}
