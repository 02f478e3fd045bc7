#include "runtime/engine/counters.h"

#include <limits.h>

enum { UNSEEN, UNNUMBERED, FIRST_NUMBER };

typedef struct {
    uint8_t numbers[MAX_RESOURCES]; // of each resource's counter
    uint64_t distinct;              // units that must be told apart
} Survey;

static Counts one_of(unsigned counter)
{
    return (Counts)1 << counter * CHAR_BIT;
}

static void number_resource(Simulation *sim, Survey *survey, uint8_t number)
{
    Counters *counters = &sim->counters;
    const Resource *resource = &sim->machine->resources[number];
    bool none_left = counters->count == COUNT_OF(counters->resources);
    if (none_left || resource->slots > INT8_MAX || resource->units & counters->units_in_use ||
        (resource->buffer == BUFFER_LOCK && !in_order(sim)))
        survey->distinct |= resource->units;
    counters->units_in_use |= resource->units;
    survey->numbers[number] = none_left ? UNNUMBERED : FIRST_NUMBER + counters->count;
    if (!none_left)
        counters->resources[counters->count++] = number;
}

static void survey_plan(Simulation *sim, Survey *survey, Plan *plan)
{
    const Demand *demand = plan->op->demand;
    EACH_ITEM (ResourceUse, use, demand->uses, demand->use_count) {
        if (survey->numbers[use->resource] == UNSEEN)
            number_resource(sim, survey, use->resource);
        if (use->cycles != 1 || use->need != 1 || (demand->unbuffered && !in_order(sim)))
            survey->distinct |= sim->machine->resources[use->resource].units;
        if (survey->numbers[use->resource] != UNNUMBERED)
            plan->counts += one_of(survey->numbers[use->resource] - FIRST_NUMBER);
    }
}

void choose_counters(Simulation *sim)
{
    const Machine *machine = sim->machine;
    Counters *counters = &sim->counters;
    bool names_units = machine->settings.dispatch_binds_ports ||
                       sim->options->wanted & (WANT_PRESSURE | WANT_BOTTLENECKS);
    Survey survey = {.distinct = names_units ? UINT64_MAX : 0};
    for (Plan *plan = sim->plans; plan < sim->plans + sim->kernel.count; plan++)
        survey_plan(sim, &survey, plan);
    for (unsigned i = 0; i < counters->count; i++) {
        const Resource *resource = &machine->resources[counters->resources[i]];
        if (resource->units & survey.distinct)
            continue;
        counters->full += resource->slots * one_of(i);
        counters->units |= resource->units;
    }
    for (Plan *plan = sim->plans; plan < sim->plans + sim->kernel.count; plan++)
        plan->spare = counters->full - plan->counts;
}

// One of the resource's counter, or 0 if it has none.
static Counts count_of(const Counters *counters, unsigned resource)
{
    for (unsigned i = 0; i < counters->count; i++)
        if (counters->resources[i] == resource && counters->full & UINT8_MAX * one_of(i))
            return one_of(i);
    return 0;
}

const Demand *split_demand(Simulation *sim, const Demand *demand, Counts *counts)
{
    if (!sim->counters.full)
        return demand;
    Demand *rest = ARENA_NEW(sim->arena, Demand);
    ResourceUse *uses = arena_reserve(sim->arena, demand->use_count, sizeof *uses);
    *rest = *demand;
    rest->uses = uses;
    rest->use_count = 0;
    EACH_ITEM (ResourceUse, use, demand->uses, demand->use_count) {
        Counts count = count_of(&sim->counters, use->resource);
        *counts += count;
        if (!count)
            uses[rest->use_count++] = *use;
    }
    return rest;
}
