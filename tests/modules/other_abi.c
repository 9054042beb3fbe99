/* A module from a restep with another ABI. Calling into it would crash. */
#include "restep/restep.h"

RS_API const rs_module restep_module;
const rs_module restep_module = {RS_ABI + 1, 1, NULL, NULL};
