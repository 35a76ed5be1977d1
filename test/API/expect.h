/* An assertion that no build turns off. */
#ifndef AMDIL_TEST_API_EXPECT_H
#define AMDIL_TEST_API_EXPECT_H

#include <err.h>

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0 : errx(1, "%s:%d: expected %s", __FILE__, __LINE__, #condition))

#endif
