// Prepares what a run needs to issue cycle by cycle: the units, and the queues of ready ops.
#ifndef SCHEDC_ENGINE_SCHEDULER_H
#define SCHEDC_ENGINE_SCHEDULER_H

#include "runtime/engine/state.h"

void scheduler_start(Simulation *sim);

#endif
