// Finds the form that a mnemonic and its operands spell.
#ifndef SCHEDC_INPUT_MATCH_H
#define SCHEDC_INPUT_MATCH_H

#include "runtime/input/region.h"

typedef enum {
    MATCH_FOUND,
    MATCH_NO_FORM,
    MATCH_AMBIGUOUS_SIZE, // memory of unstated size fits forms of several sizes
} MatchResult;

// Where the search began to pay for some recent instructions of one Isa: a mnemonic may have a
// hundred forms, of which a program uses a few. Zeroed, it is empty.
enum { MATCH_HINT_BITS = 9 };
typedef struct {
    struct MatchHint {
        uint64_t signature;
        uint32_t mnemonic, first_candidate;
    } items[1 << MATCH_HINT_BITS];
} MatchHints;

// Reads the instruction's mnemonic, operands and prefixes, and sets its form. The hints may be
// null.
MatchResult match_form(const Isa *isa, MatchHints *hints, Instruction *instruction);

bool conditions_hold(const Isa *isa, Conditions conditions, const Instruction *instruction);

bool register_in_class(const Isa *isa, int64_t register_class, uint16_t reg);

// The register at a place in an operand, or NO_REGISTER.
uint16_t operand_register(const Operand *operand, Place place);

#endif
