/* What the parts of lib/Launch share. */
#ifndef AMDIL_LAUNCH_CODE_H
#define AMDIL_LAUNCH_CODE_H

#include "ISA/object.h"
#include "amdil/launch.h"

const AmdilObject *amdil_code_object(const AmdilCode *code);

/* Null, with the reason, if there is none. */
const AmdilEntry *amdil_code_entry(const AmdilCode *code, const char *name,
                                   AmdilLaunchError *error);

/* Whether that argument is a pointer into the pool, and not null. */
bool amdil_has_buffer(const AmdilLaunch *launch, uint32_t index);

/* Needs the dispatch to have its grid, and its constants the arguments that are values. */
const AmdilEntry *amdil_choose_entry(const AmdilLaunch *launch, const AmdilDispatch *dispatch,
                                     const AmdilEntry *first);

/* Replaces the grid and the bindings of a dispatch that is otherwise ready. */
bool amdil_bind_for_catalyst(const AmdilLaunch *launch, void *constants, AmdilDispatch *dispatch,
                             AmdilLaunchError *error);

/* Returns false. */
bool amdil_refuse_launch(AmdilLaunchError *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
