/* The HTML report: one page with its pictures inside, so that it can be mailed or kept by CI. */
#ifndef OBC_DIFF_REPORT_H
#define OBC_DIFF_REPORT_H

#include "compare.h"

/* Writes FOLDER/index.html. */
bool report_write(const comparison *work, const char *folder, GError **error);

#endif
