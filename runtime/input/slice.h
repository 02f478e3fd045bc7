// A stretch of a source's text, and the small steps that scanners take along one.
#ifndef SCHEDC_INPUT_SLICE_H
#define SCHEDC_INPUT_SLICE_H

#include "runtime/base/source.h"

#include <string.h>

typedef struct {
    const char *at, *end;
} Slice;

// For "%.*s". A message quotes no more than the start of a long text.
#define SLICE_ARGUMENTS(text) (int)MIN(slice_length(text), 200), (text).at

// For each byte, its value as a hex digit (16 if it is none) and the classes that it is in.
enum { CLASS_DIGIT_VALUE = 31, CLASS_BLANK = 32, CLASS_WORD = 64, CLASS_SYMBOL = 128 };
extern const uint8_t CHARACTER_CLASSES[256];

static inline bool is_blank(char c)
{
    return CHARACTER_CLASSES[(unsigned char)c] & CLASS_BLANK;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (unsigned char)((c | 0x20) - 'a') < 26;
}

static inline char lower_case(char c)
{
    return (char)((unsigned char)(c - 'A') < 26 ? c | 0x20 : c);
}

// From 0 to 15, or 16 if it is no digit.
static inline unsigned digit_value(char c)
{
    return CHARACTER_CLASSES[(unsigned char)c] & CLASS_DIGIT_VALUE;
}

static inline bool is_word_character(char c)
{
    return CHARACTER_CLASSES[(unsigned char)c] & CLASS_WORD;
}

// Also ".", "$", "@", "?" and all past ASCII.
static inline bool is_symbol_character(char c)
{
    return CHARACTER_CLASSES[(unsigned char)c] & CLASS_SYMBOL;
}

static inline Slice slice_of(const char *string)
{
    return (Slice){string, string + strlen(string)};
}

static inline size_t slice_length(Slice text)
{
    return (size_t)(text.end - text.at);
}

static inline bool slice_is_empty(Slice text)
{
    return text.at == text.end;
}

static inline bool slices_equal(Slice a, Slice b)
{
    return slice_length(a) == slice_length(b) &&
           (slice_is_empty(a) || memcmp(a.at, b.at, slice_length(a)) == 0);
}

static inline Span slice_span(const Source *source, Slice text)
{
    return (Span){source, (uint32_t)(text.at - source->text), (uint32_t)(text.end - source->text)};
}

static inline Slice span_slice(Span span)
{
    return (Slice){span.source->text + span.start, span.source->text + span.end};
}

static inline const char *slice_find(Slice text, const char *string)
{
    return memmem(text.at, slice_length(text), string, strlen(string));
}

static inline void skip_blanks(Slice *text)
{
    const char *at = text->at;
    while (at < text->end && is_blank(*at))
        at++;
    text->at = at;
}

static inline Slice trimmed(Slice text)
{
    skip_blanks(&text);
    while (text.end > text.at && is_blank(text.end[-1]))
        text.end--;
    return text;
}

// The next character after any blanks, or NUL at the end.
static inline char peek(Slice *text)
{
    for (; text->at < text->end; text->at++)
        if (!is_blank(*text->at))
            return *text->at;
    return '\0';
}

static inline bool take(Slice *text, char c)
{
    bool found = peek(text) == c;
    text->at += found;
    return found;
}

// Takes a lower-case prefix, written in any case, with no blanks before it.
static inline bool take_prefix(Slice *text, const char *prefix)
{
    const char *at = text->at;
    for (; *prefix; prefix++, at++)
        if (at == text->end || lower_case(*at) != *prefix)
            return false;
    text->at = at;
    return true;
}

// Whether the text is this lower-case word, in any case.
static inline bool slice_is(Slice text, const char *word)
{
    return take_prefix(&text, word) && slice_is_empty(text);
}

// The same for any of several words, which blanks separate.
bool slice_is_among(Slice name, const char *names);

// Skips blanks, then takes the characters that pass the test: perhaps none.
static inline Slice take_while(Slice *text, bool (*test)(char))
{
    skip_blanks(text);
    const char *start = text->at, *at = start;
    while (at < text->end && test(*at))
        at++;
    text->at = at;
    return (Slice){start, at};
}

static inline Slice take_word(Slice *text)
{
    return take_while(text, is_word_character);
}

static inline Slice take_symbol(Slice *text)
{
    return take_while(text, is_symbol_character);
}

// Takes a whole lower-case word, written in any case.
static inline bool take_keyword(Slice *text, const char *keyword)
{
    skip_blanks(text);
    Slice rest = *text;
    if (!take_prefix(&rest, keyword) || (rest.at < rest.end && is_symbol_character(*rest.at)))
        return false;
    *text = rest;
    return true;
}

// Takes hex digits, with or without "0x", and returns how many there were.
static inline size_t take_hex(Slice *text, uint64_t *value)
{
    take_prefix(text, "0x");
    const char *start = text->at, *at = start;
    uint64_t number = 0;
    for (; at < text->end && digit_value(*at) < 16; at++)
        number = number << 4 | digit_value(*at);
    text->at = at;
    *value = number;
    return (size_t)(at - start);
}

// Takes a line and its newline, and returns it without.
static inline Slice take_line(Slice *text)
{
    const char *newline = memchr(text->at, '\n', slice_length(*text));
    Slice line = {text->at, newline ? newline : text->end};
    text->at = line.end + (newline != NULL);
    return line;
}

#endif
