// Gives x86-64 instructions the machine code that an assembler would.
#ifndef SCHEDC_INPUT_MACHINE_CODE_ENCODE_H
#define SCHEDC_INPUT_MACHINE_CODE_ENCODE_H

#include "runtime/input/region.h"

#include <Zydis/Zydis.h>

enum { MAX_INSTRUCTION_BYTES = 15 };

typedef struct {
    uint8_t length; // 0 if there is no encoding
    uint8_t bytes[MAX_INSTRUCTION_BYTES];
} Encoding;

// The input's own bytes if it had them, for any architecture; else, for x86-64, the shortest
// encoding. A symbol takes a full-size field, which is left 0; a branch to one is short.
Encoding encode_instruction(const Isa *isa, const Instruction *instruction);

// Finds the fields of x86-64 machine code, but not its operands.
bool decode_fields(const Encoding *encoding, ZydisDecodedInstruction *decoded);

#endif
