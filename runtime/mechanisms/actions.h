// Picks the steps that must be run to find a region's addresses: those that reach memory, and those
// whose results can reach an address.
#ifndef SCHEDC_MECHANISMS_ACTIONS_H
#define SCHEDC_MECHANISMS_ACTIONS_H

#include "runtime/mechanisms/steps.h"

enum { STACK_BYTES = 8 };

// A step as it is run.
typedef struct {
    Step *step;
    const Operand *memory; // or null
    uint64_t results;      // registers, by register_bit
    uint32_t bytes;        // 0 if the address is unknown
    bool loads, stores;    // at a known address
    bool computes;         // what it makes can reach an address
    // Of its latest run:
    uint64_t loaded_from, stored_to, loaded;
    size_t earlier_stores;
} Action;

typedef struct {
    Action *actions, *end;
    uint64_t registers; // that they read, by register_bit
} Script;

Script choose_actions(const Program *program);

#endif
