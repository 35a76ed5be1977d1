#ifndef AMDIL_LAUNCHERS_CATALYST_H
#define AMDIL_LAUNCHERS_CATALYST_H

/* For a disassembly, replaces each argument that names a Catalyst binary or a CAL image with a path
 * to the same code as an object of ours. `prefix` is the folder that holds bin/amdil-cc. */
void convert_catalyst_files(char **argv, const char *prefix);

#endif
