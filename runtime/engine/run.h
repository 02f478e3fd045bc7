// Runs a planned kernel, and sets the total cycles. While the stream lasts, the run is also a
// search for the period, which gives the steady state and lets whole periods be skipped.
#ifndef SCHEDC_ENGINE_RUN_H
#define SCHEDC_ENGINE_RUN_H

#include "runtime/engine/state.h"

// A run that is observed, or that ends too soon, leaves the steady state unset. One that is wanted
// for nothing else does not. Returns false if the pipeline got stuck.
bool run_kernel(Simulation *sim);

#endif
