/* Naming the files that the viewer makes, so that none ever takes another's place. */
#ifndef VIEWER_RECORDINGS_H
#define VIEWER_RECORDINGS_H

#include "restep/base.h"

typedef struct file_name {
    char text[256];
} file_name;

/* Creates the empty file recordings/STEM-LABEL.EXTENSION, where STEM is that of `source`. If that
 * is taken, a number follows the label. A NULL label stands for the date and time. */
bool claim_recording(const char *source, const char *label, const char *extension, file_name *name,
                     rs_error *error);

#endif
