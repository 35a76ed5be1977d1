#include "Target/AMDIL/Pipeline/ir_passes.h"

#include "Target/AMDIL/ABI/attributes.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/IR/types.h"
#include "Target/AMDIL/Pipeline/pipeline.h"
#include "Target/AMDIL/Prepare/Calls/inline.h"
#include "Target/AMDIL/Prepare/generic_pointers.h"
#include "Target/AMDIL/Prepare/waiting_loops.h"

struct IrPass {
    const char *name;
    void (*run)(Function *);
    enum { ON_MODULE, ON_EACH_BODY } scope;
};

static void set_attributes(Function *function) {
    set_target_attributes(function->module->ir);
    declare_effects(function->module->ir);
}

static const IrPass ir_passes[] = {
    {FIRST_IR_PASS, set_attributes, ON_MODULE},
    {"amdil-check-types", check_type_limits, ON_EACH_BODY},
    {"amdil-check-spaces", check_constant_space, ON_EACH_BODY},
    {"amdil-check-inlining", check_inlining_of_all, ON_MODULE},
    {"amdil-inline", inline_into_external_functions, ON_MODULE},
    {"amdil-generic-pointers", trace_generic_pointers_of_module, ON_MODULE},
    {"amdil-waiting-loops", keep_waiting_loops, ON_MODULE},
};

const IrPass *find_ir_pass(const char *name, size_t length) {
    for (const IrPass *pass = ir_passes; pass != ir_passes + COUNT_OF(ir_passes); pass++)
        if (strlen(pass->name) == length && memcmp(pass->name, name, length) == 0)
            return pass;
    return NULL;
}

void run_ir_pass(const IrPass *pass, LLVMModuleRef ir) {
    Module module = {.ir = ir};
    begin_module(&module, "", false);
    if (pass->scope == ON_MODULE)
        run_pass(pass->run, &module, NULL, NULL, NULL);
    else
        FOR_EACH_FUNCTION(function, ir)
            if (!LLVMIsDeclaration(function) && !module.failed)
                run_pass(pass->run, &module, NULL, function, NULL);
    free_module(&module);
}
