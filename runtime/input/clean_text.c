#include "runtime/input/clean_text.h"

#include "runtime/input/slice.h"

// clang -g quotes raw bytes in its comments, NULs among them.
static void blank_commented_nuls(Source *source)
{
    Slice rest = {source->text, source->text + source->length};
    for (char *nul; (nul = memchr(rest.at, '\0', slice_length(rest))); rest.at = nul + 1) {
        Slice before = trimmed((Slice){MAX(source->text, nul - 4), nul});
        if (slice_is_empty(before) || nul[1] == '\0' || nul[-1] != ' ' ||
            !strchr("#/;", before.end[-1]))
            return;
        *nul = ' ';
    }
}

static const struct {
    const char *written, *meant;
} TYPOGRAPHY[] = {
    {"\xc2\xa0", " "},     {"\xe2\x80\x82", " "}, {"\xe2\x80\x83", " "}, {"\xe2\x80\x87", " "},
    {"\xe2\x80\x89", " "}, {"\xe2\x80\xaf", " "}, {"\xe3\x80\x80", " "}, {"\xe2\x80\x8b", ""},
    {"\xef\xbb\xbf", ""},  {"\xe2\x88\x92", "-"}, {"\xe2\x80\x93", "-"}, {"\xe2\x80\x91", "-"},
    {"\xa0", " "},
};

// Of the UTF-8 character at a byte past ASCII; 1 for a byte of some older encoding.
static size_t character_length(const char *at)
{
    size_t length = 1, wanted = (size_t)__builtin_clz(~((unsigned)(unsigned char)*at << 24));
    while (length < wanted && (at[length] & 0xc0) == 0x80)
        length++;
    return length == wanted ? length : 1;
}

static size_t ascii_length(const char *text, size_t length)
{
    size_t at = 0;
    for (uint64_t words[4]; at + sizeof words <= length; at += sizeof words) {
        memcpy(words, text + at, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U)
            break;
    }
    return at;
}

static const char *after_colour_codes(const char *at)
{
    while (at[0] == '\033' && at[1] == '[') {
        const char *last = at + 2 + strspn(at + 2, "0123456789;");
        if (*last != 'm' && *last != 'K')
            break;
        at = last + 1;
    }
    return at;
}

static void replace_typographic_characters(Source *source)
{
    size_t plain =
        ascii_length(source->text, (size_t)(strchrnul(source->text, '\033') - source->text));
    char *out = (char *)source->text + plain;
    for (const char *at = out; *(at = after_colour_codes(at));) {
        Slice character = {at, at + (*at & 0x80 ? character_length(at) : 1)};
        at = character.end;
        for (size_t i = 0; i < COUNT_OF(TYPOGRAPHY) && (*character.at & 0x80); i++)
            if (slices_equal(character, slice_of(TYPOGRAPHY[i].written)))
                character = slice_of(TYPOGRAPHY[i].meant);
        while (character.at < character.end)
            *out++ = *character.at++;
    }
    *out = '\0';
    source->length = (size_t)(out - source->text);
}

bool clean_text(Arena *arena, Source *source, Diagnostics *diagnostics)
{
    blank_commented_nuls(source);
    if (!source_decode(arena, source, diagnostics))
        return false;
    replace_typographic_characters(source);
    return true;
}
