// A shortcut through the issue and retire stages of a plain out-of-order run.
//
// If counters stand for all of a kernel's resources, and older ops go first, then no op affects
// one that is older. So each can be booked as it is dispatched: into the first cycle in which its
// operands are ready and its counters have room, and then into the cycle in which it retires.
//
// The exception is an op that has enough users to overtake an older one. That is watched for; the
// booking is then void, as it is if it outgrows its calendar, and the run starts again without it.
#ifndef SCHEDC_ENGINE_BOOKING_H
#define SCHEDC_ENGINE_BOOKING_H

#include "runtime/engine/state.h"

// For a simulation whose plans are complete.
bool can_book(const Simulation *sim);
void booking_start(Simulation *sim);

// As run_until, on a stream that has no end. Returns false if the booking is void.
bool book_until(Simulation *sim, Index stop);

#endif
