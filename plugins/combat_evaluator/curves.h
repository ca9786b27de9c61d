/* From a condition's input to its score. */
#ifndef COMBAT_EVALUATOR_CURVES_H
#define COMBAT_EVALUATOR_CURVES_H

#include "evaluator.h"

typedef struct scaled_curve {
    int32_t is_switch;
    wk_asset_ref curve; /* of a wk_element */
    wk_range inputs;
    double switch_point;
    double before;
    double after;
} scaled_curve;

/* The member is a const scaled_curve *, NULL when not written. */
#define SCALED_CURVE(...) WK_LINK(__VA_ARGS__, .kind = "scaled curve")

/* From 0 to 1, and 0 for NaN. */
static inline double to_score(double value)
{
    return isnan(value) ? 0 : wk_clamp(value, 0, 1);
}

double apply_curve(wk_thread *thread, const scaled_curve *scaled, double input);

#endif
