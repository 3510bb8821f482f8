/* The HTML report: one page with its pictures inside, so that it can be mailed or kept by CI. */
#ifndef OBC_DIFF_REPORT_H
#define OBC_DIFF_REPORT_H

#include "compare.h"

char *report_path(const char *folder);

bool report_write(const comparison *work, const char *folder, obc_outputs *outputs, GError **error);

/* Replaces an older report with the reason why there is no new one, so that nobody takes it for
 * this run's. */
void report_trouble(const char *folder, const GError *trouble);

#endif
