// Most expressions are one small number.
#ifndef SCHEDC_INPUT_SYNTAX_PLAIN_NUMBER_H
#define SCHEDC_INPUT_SYNTAX_PLAIN_NUMBER_H

#include "runtime/input/slice.h"

// Reads a number in decimal or after "0x", with or without "-", from text that a NUL ends. Returns
// where it stopped, or null if there is none or it may be octal or too long.
static inline const char *scan_plain_number(const char *at, int64_t *value)
{
    enum { SAFE_DIGITS = 18, SAFE_HEX_DIGITS = 16 };
    bool negative = *at == '-';
    at += negative;
    bool is_hex = at[0] == '0' && at[1] == 'x';
    const char *digits = at += is_hex ? 2 : 0;
    unsigned radix = is_hex ? 16 : 10;
    uint64_t number = 0;
    for (; digit_value(*at) < radix; at++)
        number = radix * number + digit_value(*at);
    if (at == digits || at - digits > (is_hex ? SAFE_HEX_DIGITS : SAFE_DIGITS) ||
        (*digits == '0' && number && !is_hex))
        return NULL;
    *value = (int64_t)(negative ? 0 - number : number);
    return at;
}

#endif
