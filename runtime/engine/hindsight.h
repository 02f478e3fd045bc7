// A shortcut to the period. In a plain out-of-order run, all that an op in flight adds to the
// state is when it completes: its producers, consumers and priority follow from the kernel. The
// ring still holds those times for the recent past, so an earlier state can be compared with the
// present one without having been described, which saves simulating one more period.
#ifndef SCHEDC_ENGINE_HINDSIGHT_H
#define SCHEDC_ENGINE_HINDSIGHT_H

#include "runtime/engine/state.h"

enum { HINDSIGHT_OPS = 192 }; // that the ring holds at least, beyond those in flight

typedef struct {
    Cycle time;
    Index oldest, next;
} Moment;

typedef enum { STATE_UNKNOWN, STATE_DIFFERENT, STATE_SAME } Likeness;

// For a moment whose outline equals the present one.
Likeness compare_in_hindsight(const Simulation *sim, Moment then);

#endif
