#include "Target/AMDIL/MIR/remarks.h"

#include "Target/AMDIL/MIR/Bridge/source.h"

#include <llvm-c/Core.h>

/* The launches that the remarks hold for. */
static const char *name_launches(const FunctionInfo *info, uint32_t condition) {
    if (info->when & condition & AMDIL_WHEN_GROUP_IS_LARGER)
        return ", in a large work-group";
    if (info->when & condition & AMDIL_WHEN_BUFFERS_ARE_DISTINCT)
        return ", if its buffers are distinct";
    return info->wishes & condition & AMDIL_WHEN_BUFFERS_ARE_DISTINCT ? ", if its buffers overlap"
                                                                      : "";
}

Remarks begin_remarks(Function *function, uint32_t condition) {
    Remarks remarks = {.function = function};
    const FunctionInfo *info = function->info;
    if ((info->when && !(info->when & condition)) || !mir_wants_remarks(function->mir))
        return remarks;
    size_t length;
    const char *name = LLVMGetValueName2(function->ir, &length);
    remarks.subject =
        arena_printf(&function->arena, "%.*s%s", (int)length, name, name_launches(info, condition));
    return remarks;
}

void add_remark(Remarks *remarks, MirInstr *at, const char *kind, const char *format, ...) {
    if (!remarks->subject)
        return;
    Arena *arena = &remarks->function->arena;
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(arena, format, args);
    va_end(args);
    SourceLine source = mir_source_line(at);
    const char *key = arena_printf(arena, "%s:%u: %s", source.file, source.line, text);
    if (amdil_add_name(arena, &remarks->made, key, 0))
        mir_remark_at(remarks->function->mir, at, kind,
                      arena_printf(arena, "%s: %s", remarks->subject, text));
}
