/* The steps that make one kernel. */
#include "IL/Translate/translator.h"

void il_translate_kernel(IlProgram *program, const IlBuilder *builder, const IlKernel *kernel) {
    IlTranslator t = {program, &program->arena, builder, .kernel = kernel};
    IlRoutine *entry = kernel ? il_kernel_entry(program, kernel) : NULL;

    il_gather_declarations(&t, &program->main);
    if (kernel) {
        il_gather_declarations(&t, entry);
        il_bind_opencl_kernel(&t);
    } else if (il_makes_shader(&t)) {
        il_bind_shader(&t);
    } else {
        il_bind_cal_program(&t);
    }

    FOR_EACH_ITEM(resource, t.resources)
        (*resource)->is_sized = !(*resource)->value || !LLVMIsAArgument((*resource)->value);
    il_begin_functions(&t);

    /* AMD's runtime puts a call of the kernel that it wants at the end of the main program. */
    t.exit = il_new_block(&t);
    il_translate_body(&t, &program->main);
    if (kernel)
        il_translate_body(&t, entry);
    else if (il_makes_shader(&t))
        il_export_outputs(&t);
    else
        il_write_pixel_outputs(&t);
    il_enter_block(&t, t.exit);
    LLVMBuildRetVoid(builder->code);
    il_finish_functions(&t);
}
