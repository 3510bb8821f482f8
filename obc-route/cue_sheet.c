#include "cue_sheet.h"

#include <math.h>

#include "host/routes/cue_text.h"

distance_words distance_text(double length_m)
{
    distance_words words;
    if (length_m < 995)
        g_snprintf(words.text, sizeof words.text, "%.0f m",
                   length_m < 100 ? length_m : round(length_m / 10) * 10);
    else
        g_snprintf(words.text, sizeof words.text, "%.1f km", length_m / 1000);
    return words;
}

static void print_summary(const finished_plan *whole, FILE *out)
{
    fputs(distance_text(whole->content.length_cm / 100.0).text, out);
    if (obc_route_content_heights(&whole->content) > 0)
        fprintf(out, ", with %u m of climbing", whole->content.ascent_m);
    if (whole->report.result.pushed_cm >= 100)
        fprintf(out, "; push the bicycle for %s",
                distance_text(whole->report.result.pushed_cm / 100.0).text);
    fputs(".\n", out);
}

static void print_part(const planned_ride *planned, FILE *out)
{
    const obc_plan_result *result = &planned->part.report.result;
    const distance_words length = distance_text(planned->part.content.length_cm / 100.0);
    const double added_m = task_added_m(planned);
    if (planned->task == OBC_PLAN_DETOUR)
        fprintf(out, "A detour of %s replaces km %.2f to %.2f of the ride, and %s %s.\n",
                length.text, result->leave_cm / 1e5, result->rejoin_cm / 1e5,
                added_m < 0 ? "saves" : "adds", distance_text(fabs(added_m)).text);
    else if (planned->task == OBC_PLAN_REJOIN)
        fprintf(out, "The way back is %s long, and meets the ride at its km %.2f.\n", length.text,
                result->rejoin_cm / 1e5);
}

void cue_sheet_print(const planned_ride *planned, FILE *out)
{
    const obc_route_content *route = &planned->whole.content;
    print_summary(&planned->whole, out);
    print_part(planned, out);
    if (planned->task != OBC_PLAN_CUES && !planned->whole.report.result.is_exact)
        fputs("The planner ran short of memory, so a better route may exist.\n", out);
    if (route->cues.count > 0)
        fprintf(out, "\n%7s %8s\n", "km", "after");
    for (size_t i = 0; i < route->cues.count; i++) {
        const obc_cue *cue = &route->cues.items[i];
        g_autofree char *text = obc_cue_text(cue);
        g_autofree char *printable = obc_printable(text);
        fprintf(out, "%7.2f %8s  %s\n", cue->along_cm / 1e5,
                distance_text((cue->along_cm - (i > 0 ? cue[-1].along_cm : 0)) / 100.0).text,
                printable);
    }
}
