// Register renaming: eliminates moves, and gives every other op its links.
//
// Renaming follows program order and seldom depends on timing. So after an iteration or two it
// settles: each op's links, kept in its Plan, stay right, and the renamer is no longer called.
#ifndef SCHEDC_ENGINE_RENAMER_H
#define SCHEDC_ENGINE_RENAMER_H

#include "runtime/engine/description.h"

// Gives each plan room for its links.
void renamer_start(Simulation *sim);

// Without moves every iteration is renamed like the second, so this settles it before the run.
void rename_in_advance(Simulation *sim);

// Sets the links and the outcome of the next op.
void rename_op(Simulation *sim, Plan *plan);

void describe_renaming(const Simulation *sim, Description *description);

#endif
