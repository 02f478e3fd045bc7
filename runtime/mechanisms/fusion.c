// Counts the slots that each part takes in dispatch, the reorder buffer and retirement. Fused
// parts and fused instructions share one.
#include "runtime/mechanisms/steps.h"

// A timing's micro-ops are its slots, which its first part takes for all.
static void count_stated_slots(Step *step)
{
    Stage first = lowest_bit(step->stages);
    step->parts[first].slots = step->decoded_slots = MAX(step->whole->uops, 1);
}

// A load shares with its operation, and a store's data with its address.
static void count_fused_slots(const Program *program, Step *step)
{
    Part *parts = step->parts;
    bool unfused = has_trait(step, IDIOM_UNFUSED);
    bool unlaminated =
        program->settings->micro_ops_unlamination && has_trait(step, IDIOM_UNLAMINATED);
    bool load_pairs = has_part(step, STAGE_LOAD) && has_part(step, STAGE_OPERATION);
    for (Stage stage = STAGE_LOAD; stage < STAGE_COUNT; stage++)
        parts[stage].slots = parts[stage].uops;
    if (load_pairs)
        parts[STAGE_OPERATION].slots -= !unfused;
    if (step_stores(step))
        parts[STAGE_STORE_DATA].slots -= load_pairs || !unfused;
    for (Stage stage = STAGE_LOAD; stage < STAGE_COUNT; stage++)
        step->decoded_slots += parts[stage].slots;
    if (load_pairs && unlaminated && !unfused)
        parts[STAGE_LOAD].slots++; // both halves must be renamed in one cycle
}

// The pair runs as the first's operation on the second's unit.
static void fuse_pair(Step *first, Step *second)
{
    Part *rider = &second->parts[STAGE_OPERATION];
    first->parts[STAGE_OPERATION].demand = rider->demand;
    *rider = (Part){.demand = &no_demand};
    second->decoded_slots = 0;
    second->fused = true;
}

static bool can_fuse(const Step *first, const Step *second)
{
    return first->idioms->fuses_first & second->idioms->fuses_second && !first->fused &&
           has_part(first, STAGE_OPERATION) && !step_stores(first) && !uses_memory(second);
}

void count_slots(Program *program)
{
    const Settings *settings = program->settings;
    for (Step *step = program->steps; step < program->end; step++) {
        if (settings->micro_ops_micro_fusion &&
            (has_part(step, STAGE_LOAD) || has_part(step, STAGE_STORE_DATA)))
            count_fused_slots(program, step);
        else
            count_stated_slots(step);
        if (settings->micro_ops_macro_fusion && step > program->steps && can_fuse(step - 1, step))
            fuse_pair(step - 1, step);
    }
}
