/* amdil-emit: encodes a function into the module's object, and verifies the bytes.
 *
 * Needs the finished CF program, and changes no instruction. A break of any hardware rule or
 * precaution is an internal error, so wrong code of that kind is never written. */
#include "Target/AMDIL/Emit/emit.h"

#include "ISA/Object/shader.h"
#include "ISA/exports.h"
#include "ISA/stack.h"
#include "ISA/verify.h"
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/Check/check.h"
#include "Target/AMDIL/Emit/constant_file.h"
#include "Target/AMDIL/Emit/lines.h"
#include "Target/AMDIL/Emit/translate.h"
#include "Target/AMDIL/MIR/Bridge/source.h"
#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/MIR/branch.h"
#include "Target/AMDIL/MIR/words.h"
#include "Target/AMDIL/Registers/budget.h"
#include "Target/AMDIL/passes.h"

#include <llvm-c/Core.h>
#include <string.h>

enum { MAX_STACK_SIZE = 255, MAX_WAVES_PER_SIMD = 32, EXPORT_TYPES = 3 };

typedef struct Output {
    AmdilObject object;
} Output;

typedef struct {
    Function *function;
    Stage stage;
    AmdilProgram program;
    AmdilAlu *alu; /* The next free one; likewise `fetch`. */
    AmdilFetch *fetch;
    AmdilAlu group[AMDIL_SLOT_COUNT];
    uint32_t filled; /* The slots of `group`, as a mask. */
    uint32_t groups, slots;
    bool kills, has_lines;
    EmittedList emitted; /* Only with lines. */
} Emitter;

/*===--- The program ---===*/

static AmdilCf *last_cf(const Emitter *e) {
    return &e->program.items[e->program.count - 1];
}

static void add_cf(Emitter *e, AmdilCf cf) {
    VECTOR_PUSH(&e->function->arena, e->program, cf);
}

static void end_group(Emitter *e) {
    for (int slot = 0; slot < AMDIL_SLOT_COUNT; slot++)
        if (e->filled >> slot & 1) {
            *e->alu++ = e->group[slot];
            last_cf(e)->length++;
            e->slots++;
        }
    e->alu[-1].last = true;
    e->filled = 0;
    e->groups++;
}

static void add_instr(Emitter *e, const Instr *instr) {
    const AmdilChip *chip = e->function->chip;
    if (runs_in_alu_clause(instr)) {
        e->filled |= translate_alu(chip, instr, last_cf(e), e->group);
        e->kills |= alu_has(instr, AMDIL_ALU_IS_KILL);
        if (chip->family == AMDIL_FAMILY_R600 && alu_has(instr, AMDIL_ALU_IS_MOVA))
            last_cf(e)->uses_waterfall |= instr->op != OP_MOVA_GPR_INT;
    } else if (is_import(chip, instr->op)) {
        *last_cf(e) = translate_import(chip, instr, last_cf(e)->op);
    } else if (runs_in_fetch_clause(instr)) {
        *e->fetch++ = translate_fetch(chip, instr);
        last_cf(e)->length++;
    } else if (is_cf_write(instr->op)) {
        add_cf(e, translate_write(chip, instr));
        /* Discarded pixels, and those that only complete a quad, must not write. */
        last_cf(e)->valid_pixel_mode =
            (instr->op == OP_RAT || instr->op == OP_SCATTER_WRITE) && e->stage == STAGE_PIXEL;
    } else if (instr->op == OP_ALU_CLAUSE) {
        add_cf(e, translate_alu_clause(instr));
        last_cf(e)->alu = e->alu;
    } else if (instr->op == OP_FETCH_CLAUSE) {
        add_cf(e, (AmdilCf){.op = (uint8_t)instr->fetches.operation, .fetch = e->fetch});
    } else if (instr->op == OP_CF) {
        add_cf(e, (AmdilCf){.op = (uint8_t)instr->cf.operation,
                            .target = instr->cf.target,
                            .pop_count = (uint8_t)instr->cf.pop_count});
    }
}

static void add_instr_and_note_place(Emitter *e, const Instr *instr, MirInstr *handle) {
    uint32_t cf_count = e->program.count, filled = e->filled;
    uint32_t index = cf_count ? last_cf(e)->length : 0;
    add_instr(e, instr);
    bool is_own_cf = e->program.count != cf_count || is_import(e->function->chip, instr->op);
    bool is_in_clause = !is_own_cf && (runs_in_alu_clause(instr) || runs_in_fetch_clause(instr));
    if (is_in_clause || is_own_cf)
        VECTOR_PUSH(
            &e->function->arena, e->emitted,
            (Emitted){handle, e->program.count - 1, is_in_clause, index, e->filled & ~filled});
}

/* A wavefront must signal once that it is done with each type of export. Where a branch or a loop
 * holds the last one, an export of no channels does that at the end. */
static void mark_last_exports(Emitter *e) {
    bool is_done[EXPORT_TYPES] = {false};
    const AmdilStackState *stack = amdil_trace_stack(&e->function->arena, &e->program);
    for (uint32_t i = e->program.count; i--;) {
        AmdilCf *cf = &e->program.items[i];
        if (cf->op != AMDIL_CF_EXPORT || cf->type >= EXPORT_TYPES || is_done[cf->type])
            continue;
        is_done[cf->type] = true;
        if (stack[i].depth.loops || stack[i].depth.pushes) {
            add_cf(e, *cf);
            cf = last_cf(e);
            memset(cf->swizzle, AMDIL_SWIZZLE_MASKED, sizeof cf->swizzle);
        }
        cf->op = AMDIL_CF_EXPORT_DONE;
    }
}

/* The hardware waits for a vertex's position and for a parameter, which a kernel does not have. */
static void add_empty_exports(Emitter *e) {
    AmdilCf cf = {.op = AMDIL_CF_EXPORT_DONE,
                  .type = AMDIL_EXPORT_POSITION,
                  .array_base = AMDIL_FIRST_POSITION_BASE,
                  .element_size = 3};
    memset(cf.swizzle, AMDIL_SWIZZLE_MASKED, sizeof cf.swizzle);
    add_cf(e, cf);
    cf.type = AMDIL_EXPORT_PARAMETER;
    cf.array_base = 0;
    add_cf(e, cf);
}

static bool can_end_program(AmdilCfOp op) {
    return op != AMDIL_CF_WAIT_ACK && op != AMDIL_CF_CALL_FS &&
           !(amdil_cf_ops[op].flags & (AMDIL_CF_HAS_ALU_CLAUSE | AMDIL_CF_HAS_TARGET));
}

/* Cayman has an instruction for it. Elsewhere it is a bit, which only some instructions honour. */
static void end_program(Emitter *e) {
    if (e->function->chip->family == AMDIL_FAMILY_CAYMAN) {
        add_cf(e, (AmdilCf){.op = AMDIL_CF_END});
        return;
    }
    if (!e->program.count || !can_end_program(last_cf(e)->op))
        add_cf(e, (AmdilCf){.op = AMDIL_CF_NOP});
    last_cf(e)->end_of_program = true;
}

static void translate_function(Emitter *e) {
    Function *function = e->function;
    uint32_t slots = 0, fetches = 0;
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INSTR(handle, block) {
            Opcode op = mir_opcode(handle);
            fetches += op == OP_VFETCH || op == OP_TEX || is_memory_read(op);
            slots += mir_is_bundled_with_previous(handle) ? 0 : AMDIL_SLOT_COUNT;
        }
    AmdilAlu *alus = e->alu = ARENA_NEW(&function->arena, AmdilAlu, slots);
    e->fetch = ARENA_NEW(&function->arena, AmdilFetch, fetches);

    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INSTR(handle, block) {
            if (e->filled && !mir_is_bundled_with_previous(handle))
                end_group(e);
            Instr instr;
            mir_read(handle, &instr);
            if (e->has_lines)
                add_instr_and_note_place(e, &instr, handle);
            else
                add_instr(e, &instr);
        }
    use_constant_file(function, &e->program, alus);
    mark_last_exports(e);
    if (computes_as_vertex_shader(function))
        add_empty_exports(e);
    end_program(e);
}

/*===--- The object ---===*/

static AmdilObject *module_object(Function *function) {
    Module *module = function->module;
    if (!module->output) {
        const ModuleLayout *layout = module_layout(function);
        module->output = ARENA_NEW(&module->arena, Output, 1);
        AmdilObject *object = &module->output->object;
        object->chip = module->chip;
        object->text.count = object->text.capacity = layout->size;
        object->text.items = arena_copy(&module->arena, layout->data, layout->size);
        for (uint32_t i = 0; i < layout->table_count; i++) {
            const Variable *table = &layout->tables[i];
            VECTOR_PUSH(&module->arena, object->data,
                        (AmdilData){table->name, table->address, table->size, false});
        }
    }
    return &module->output->object;
}

static uint32_t resources_register(const AmdilChip *chip, Stage stage) {
    if (stage == STAGE_PIXEL || stage == STAGE_VERTEX || chip->family < AMDIL_FAMILY_EVERGREEN)
        return amdil_stage_register(chip,
                                    stage == STAGE_PIXEL ? AMDIL_STAGE_PIXEL : AMDIL_STAGE_VERTEX);
    return stage == STAGE_GEOMETRY ? AMDIL_CONFIG_RESOURCES_GEOMETRY
                                   : AMDIL_CONFIG_RESOURCES_COMPUTE;
}

static const char *further_entry_name(const Function *function, const char *kernel) {
    Module *module = function->module;
    const char *name = arena_printf(&module->arena, "%s.when%x", kernel, function->info->when);
    while (LLVMGetNamedFunction(module->ir, name) || LLVMGetNamedGlobal(module->ir, name))
        name = arena_printf(&module->arena, "%s_", name);
    return name;
}

static AmdilEntry describe_entry(const Emitter *e) {
    Function *function = e->function;
    Stage stage = e->stage;
    Arena *arena = &function->module->arena;
    AmdilKernel kernel = finished_kernel(function);
    uint32_t gprs = function->info->gpr_count;
    uint32_t stack = amdil_program_stack_size(&function->arena, function->chip, &e->program);
    uint32_t by_gprs = group_size_for_gprs(function->chip, gprs);
    uint32_t by_stack = amdil_items_that_fit(function->chip, (AmdilResources){.stack_size = stack});
    if (stack > MAX_STACK_SIZE || !by_stack ||
        (kernel.required_group_size[0] && by_stack < kernel.max_group_size))
        fail(function, NULL, NESTING_ERROR);
    kernel.max_group_size = smaller(kernel.max_group_size, smaller(by_gprs, by_stack));
    if (function->chip->family == AMDIL_FAMILY_CAYMAN &&
        kernel.local_bytes > AMDIL_MESA_CAYMAN_LOCAL_BYTES)
        kernel.needs |= AMDIL_NEEDS_ALL_LOCAL_MEMORY;

    /* A shader's words are a kernel's, with its stage's register and perhaps without the last. */
    AmdilConfigWord config[AMDIL_KERNEL_CONFIG_WORDS];
    amdil_kernel_config((AmdilResources){gprs, stack, (kernel.local_bytes + 3) / 4}, config);
    config[0].reg = resources_register(function->chip, stage);
    config[1].value = e->kills ? AMDIL_CONFIG_KILL_ENABLE : 0;
    bool has_lds = stage == STAGE_KERNEL || stage == STAGE_COMPUTE;
    AmdilEntry entry = {.name = kernel.name,
                        .config = arena_copy(arena, config, sizeof config),
                        .config_count = has_lds ? 3 : 2};
    if (function->info->when) {
        AmdilFurtherEntry further = {function->info->when,
                                     kernel.max_group_size,
                                     kernel.scratch_bytes,
                                     kernel.needs,
                                     function->info->written_args,
                                     function->info->strides,
                                     .step_count = function->info->step_count};
        further.steps =
            arena_copy(arena, function->info->steps, further.step_count * sizeof(AmdilStep));
        entry.name = further_entry_name(function, kernel.name);
        entry.further = arena_copy(arena, &further, sizeof further);
    } else if (stage == STAGE_KERNEL) {
        entry.description = arena_copy(arena, &kernel, sizeof kernel);
    }
    return entry;
}

static void remark(const Emitter *e) {
    const Function *function = e->function;
    const AmdilChip *chip = function->chip;
    uint32_t width = group_width(chip);
    uint32_t waves = group_size_for_gprs(chip, function->info->gpr_count) / chip->wave_size;
    static const char *const keys[] = {"groups", "slots",  "slot_use_percent",
                                       "gprs",   "spills", "waves_per_simd"};
    const uint32_t figures[] = {e->groups,
                                e->slots,
                                e->groups ? 100 * e->slots / (width * e->groups) : 0,
                                function->info->gpr_count,
                                function->info->spill_count,
                                waves < MAX_WAVES_PER_SIMD ? waves : MAX_WAVES_PER_SIMD};
    mir_remark(function->mir, keys, figures, COUNT_OF(keys));
}

void run_emit(Function *function) {
    Emitter e = {.function = function, .stage = describe_kernel(function)->stage};
    e.has_lines = mir_wants_line_table(function->mir);
    translate_function(&e);

    AmdilObject *object = module_object(function);
    object->runs_in_parts = e.stage == STAGE_KERNEL && !function->module->sees_parts;
    const char *error =
        amdil_add_entry(&function->module->arena, object, describe_entry(&e), &e.program);
    if (error)
        fail(function, NULL, "cannot be encoded: %s", error);
    AmdilProgram decoded = {0};
    AmdilViolations violations = amdil_verify_entry(
        &function->arena, object, &object->entries.items[object->entries.count - 1], &decoded);
    if (violations.count)
        fail(function, NULL, "internal error: %s", violations.items[0].message);
    if (function->module->verifies)
        check_encoding(function, &decoded);
    if (e.has_lines)
        add_source_lines(function, object, &decoded, e.emitted);
    if (mir_wants_remarks(function->mir) && !function->info->when)
        remark(&e);
}

static void set_result(Module *module, AmdilBytes bytes) {
    module->result = bytes.items;
    module->result_size = bytes.count;
}

void write_object(Function *finisher) {
    set_result(finisher->module,
               amdil_write_elf(&finisher->module->arena, module_object(finisher)));
}

void write_text(Function *finisher) {
    Module *module = finisher->module;
    AmdilStyle style = {module->shows_encoding, module->uses_amd_syntax};
    set_result(module, amdil_print_object_as(&module->arena, module_object(finisher), style));
}
