// Resources whose members need not be told apart. If a kernel takes a resource for only a cycle at
// a time, and reaches its members in no other way, then which member an op gets delays no other
// op. A counter can stand for it, and its rotation is no part of the steady state.
#ifndef SCHEDC_ENGINE_COUNTERS_H
#define SCHEDC_ENGINE_COUNTERS_H

#include "runtime/engine/state.h"

// Sets sim->counters, and the counts of each plan.
void choose_counters(Simulation *sim);

// Adds the demand's counted uses to `counts`, and returns what is left of it.
const Demand *split_demand(Simulation *sim, const Demand *demand, Counts *counts);

// The top bit of the first counter that runs out, which borrows, and perhaps of others; or 0.
HOT Counts shortage(Counts left, Counts wanted)
{
    return (left - wanted) & UINT64_C(0x8080808080808080);
}

#endif
