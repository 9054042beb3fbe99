/* What the cmocka programs share. A test's state is an arena that is freed after it. */
#ifndef RS_TESTS_TESTING_H
#define RS_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "restep/restep.h"

static inline int testing_begin(void **state) {
    *state = rs_arena_new();
    return *state == NULL;
}

static inline int testing_end(void **state) {
    rs_arena_free(*state);
    return 0;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, testing_begin, testing_end)

/* Like assert_true, but the analyser too knows that a failure does not return. */
#define REQUIRE(condition) ((condition) ? (void)0 : (assert_true(!#condition), __builtin_trap()))

#define PX(pixels) ((rs_fixed)((pixels)*RS_ONE))

#endif
