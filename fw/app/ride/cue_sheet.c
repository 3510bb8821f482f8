#include "app/ride/cue_sheet.h"

#include "app/base/clamp.h"

enum {
    PART_CM = 200000,
    MARGIN_CM = 30000, /* a cue depends on the ways before and after it */
    ENOUGH_CUES = 5,
    FURTHEST_CM = 5000000,
};

void cue_sheet_start(cue_sheet *sheet, const obc_route *route)
{
    sheet->is_needed = obc_route_needs_cues(route);
    sheet->from_cm = sheet->to_cm = sheet->count = 0;
}

static void forget_before(cue_sheet *sheet, uint32_t along_cm)
{
    uint32_t passed = 0;
    while (passed < sheet->count && sheet->cues[passed].along_cm < along_cm)
        passed++;
    sheet->count -= passed;
    __builtin_memmove(sheet->cues, sheet->cues + passed, sheet->count * sizeof *sheet->cues);
    sheet->from_cm = along_cm > sheet->from_cm ? along_cm : sheet->from_cm;
}

bool cue_sheet_wants_more(cue_sheet *sheet, const obc_route *route, uint32_t progress_cm,
                          obc_plan_request *request)
{
    enum { BEHIND_CM = 5000 }; /* noise moves the rider back a little */
    const uint32_t length_cm = obc_route_length_cm(route);
    const uint32_t behind_cm = (uint32_t)clamp((int64_t)progress_cm - BEHIND_CM, 0, UINT32_MAX);
    if (progress_cm < sheet->from_cm || behind_cm > sheet->to_cm) {
        sheet->from_cm = sheet->to_cm = behind_cm;
        sheet->count = 0;
    }
    forget_before(sheet, behind_cm);
    uint32_t ahead = 0;
    for (uint32_t i = 0; i < sheet->count; i++)
        ahead += sheet->cues[i].along_cm >= progress_cm;
    if (!sheet->is_needed || sheet->to_cm >= length_cm || ahead >= ENOUGH_CUES ||
        sheet->count == CUE_SHEET_CUES || sheet->to_cm - behind_cm > FURTHEST_CM)
        return false;
    *request = (obc_plan_request){
        .task = OBC_PLAN_CUE_SHEET,
        .route = route,
        .from_cm = (uint32_t)clamp((int64_t)sheet->to_cm - MARGIN_CM, 0, length_cm),
        .to_cm = (uint32_t)clamp((int64_t)sheet->to_cm + PART_CM + MARGIN_CM, 0, length_cm),
    };
    return true;
}

void cue_sheet_add(cue_sheet *sheet, const obc_route *answer)
{
    const uint32_t end_cm = sheet->to_cm + PART_CM;
    for (; sheet->count < CUE_SHEET_CUES; sheet->count++) {
        obc_cue *cue = &sheet->cues[sheet->count];
        obc_route_next_cue(answer, sheet->to_cm, cue);
        if (cue->along_cm >= end_cm) {
            sheet->to_cm = end_cm;
            return;
        }
        sheet->to_cm = cue->along_cm + 1;
    }
}

void cue_sheet_next(const cue_sheet *sheet, const obc_route *route, uint32_t from_cm, obc_cue *cue)
{
    obc_route_next_cue(route, from_cm, cue);
    for (uint32_t i = sheet->count; i-- > 0 && sheet->cues[i].along_cm >= from_cm;) {
        if (sheet->cues[i].along_cm < cue->along_cm)
            *cue = sheet->cues[i];
    }
}
