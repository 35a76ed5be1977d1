/* LLVM's tools empty their output file when they start, and delete it if they fail. */
#ifndef AMDIL_LAUNCHERS_OUTPUT_H
#define AMDIL_LAUNCHERS_OUTPUT_H

/* If -o names an existing file or a link, such as /dev/stdout, this returns in a child process,
 * with the option changed to write to memory. The parent writes the file once the child has
 * succeeded, and ends as the child did. */
void protect_output(char **argv);

#endif
