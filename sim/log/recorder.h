/* What restep's own tools can ask of a recorder, beyond restep/log.h. */
#ifndef RS_LOG_RECORDER_H
#define RS_LOG_RECORDER_H

#include "core/scene.h"
#include "restep/log.h"

/* rs_recorder_open, for a run whose inputs are those that the expectations were written for. */
rs_recorder *rs_recorder_open_expecting(rs_world *world, const rs_recorder_def *def,
                                        const rs_expectations *expect, rs_error *error);

/* Whether it has stopped, as flushing or closing will explain. */
bool rs_recorder_failed(const rs_recorder *recorder);

#endif
