/* gadgets.c with another field, and a tunable whose default changes how a rocket moves. */
#define GADGETS_GROWN
#include "gadgets.c" // NOLINT(bugprone-suspicious-include)
