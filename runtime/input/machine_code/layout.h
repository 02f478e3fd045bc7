// What a predecoder sees of an instruction.
#ifndef SCHEDC_INPUT_MACHINE_CODE_LAYOUT_H
#define SCHEDC_INPUT_MACHINE_CODE_LAYOUT_H

#include "runtime/input/machine_code/encode.h"

typedef struct {
    uint8_t length;        // 0 if there is no encoding
    uint8_t opcode_offset; // after the prefixes and escape bytes
    bool escaped;          // the opcode follows 0f
    bool length_changing;  // a prefix shortens its immediate
} CodeLayout;

// Of x86-64 machine code.
CodeLayout encoding_layout(const Encoding *encoding);

// Of the code that encode_instruction gives.
CodeLayout instruction_layout(const Isa *isa, const Instruction *instruction);

#endif
