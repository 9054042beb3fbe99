/* gadgets.c under new rules, in which fuel burns twice as fast. */
#define GADGETS_RULES 2
#include "gadgets.c" // NOLINT(bugprone-suspicious-include)
