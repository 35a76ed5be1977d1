/* What a launcher can tell of a tool's command line without knowing all of its options. */
#ifndef AMDIL_LAUNCHERS_ARGUMENTS_H
#define AMDIL_LAUNCHERS_ARGUMENTS_H

/* The word that ends with the option's last value, or null; `*start` is where the value begins. */
char **find_option(char **argv, const char *name, int *start);

/* The word that names the IR for llc or opt, or null if none surely does. */
char **find_input(char **argv);

/* The file that llc would write if left to choose, or null. */
char *default_output_of_llc(char **argv);

/* A copy with the option first, so that the user's own can depend on it or replace it. */
char **with_option(char **argv, char *name, char *value);

#endif
